#pragma once

#include <carom/props/checks/energy.hpp>
#include <carom/props/checks/impact.hpp>
#include <carom/props/checks/momentum.hpp>
#include <carom/props/checks/sticking.hpp>

// Which laws hold each fact, whether it was seen in legs or in frames.
namespace carom {

inline void check_exchange(Verdict& verdict, const Exchange& exchange) {
    check_momentum(verdict, exchange);
    check_energy(verdict, exchange);
}

inline void check_lone_impact(Verdict& verdict, const LoneImpact& impact) {
    check_impact(verdict, impact);
    check_sticking(verdict, impact);
}

}  // namespace carom
