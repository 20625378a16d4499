#pragma once

#include <carom/props/checks/facts.hpp>

// `momentum` promises that balls which met only each other kept their total momentum. It can't see an error
// smaller than what drag, forces and the stop rule do in a frame, or one made within reach of a wall.
namespace carom {

inline void check_momentum(Verdict& verdict, const Exchange& exchange) {
    if (exchange.momentum_slack == infinity) return;
    const double change = length(exchange.momentum_change);
    if (verdict.exceeds(Property::momentum, change, exchange.momentum_slack)) {
        verdict.fail(Property::momentum, exchange.balls,
                     "{Who} met only each other {when}, and their momentum changed by {0:.4g}; "
                     "drag, forces and rounding explain {1:.2g}.",
                     change, exchange.momentum_slack);
    }
}

}  // namespace carom
