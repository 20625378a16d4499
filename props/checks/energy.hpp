#pragma once

#include <carom/props/checks/facts.hpp>

// `energy` promises that no impact makes energy, and that an elastic one loses none. Between impacts
// `free-flight` holds each ball to its forces. In frames, neither sees a drift smaller than a frame's work.
namespace carom {

inline void check_energy(Verdict& verdict, const Exchange& exchange) {
    const double change = exchange.energy_change;
    if (!verdict.exceeds(Property::energy, std::abs(change),
                         change > 0 ? exchange.gain_slack : exchange.loss_slack)) {
        return;
    }
    verdict.fail(
        Property::energy, exchange.balls,
        change > 0 ? "The kinetic energy of {who} rose from {0:.6g} to {1:.6g} in an impact {when}."
                   : "The kinetic energy of {who} fell from {0:.6g} to {1:.6g} in an elastic impact {when}.",
        exchange.energy, exchange.energy + change);
}

}  // namespace carom
