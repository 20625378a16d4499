#pragma once

#include <carom/props/checks/facts.hpp>

// `momentum` promises that balls which met only each other kept their total momentum, and that pushing them
// apart left their centre of mass alone. It can't see an error smaller than what friction does in a frame.
namespace carom {

inline void check_momentum(Verdict& verdict, const Exchange& exchange) {
    if (exchange.momentum_slack == infinity) return;
    const double change = length(exchange.momentum_change);
    if (verdict.exceeds(Property::momentum, change, exchange.momentum_slack)) {
        verdict.fail(Breach::momentum, exchange.balls,
                     "{Who} met only each other {when}, and their momentum changed by {0:.4g}; "
                     "drag, forces and rounding explain {1:.2g}.",
                     change, exchange.momentum_slack);
    }
}

inline void check_centre(Verdict& verdict, const Placing& centre) {
    if (verdict.exceeds(Property::momentum, centre.stray, centre.slack)) {
        verdict.fail(
            Breach::uneven_push, centre.balls,
            "{Who} met only each other {when}, and were pushed apart so unevenly that their centre of mass "
            "moved by {0:.4g}.",
            centre.stray);
    }
}

}  // namespace carom
