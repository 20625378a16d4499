#pragma once

#include <carom/props/checks/facts.hpp>

// `energy` promises that no impact makes energy, that an elastic one loses none, and that under forces the
// total doesn't creep up. In frames it can't see a gain that stays within a few frames' work.
namespace carom {

inline void check_energy(Verdict& verdict, const Exchange& exchange) {
    const double change = exchange.energy_change;
    const bool may_lose_any = change < 0 && exchange.loss_slack == infinity;
    if (!verdict.exceeds(Property::energy, may_lose_any ? 0 : std::abs(change),
                         change > 0 || may_lose_any ? exchange.gain_slack : exchange.loss_slack)) {
        return;
    }
    verdict.fail(
        change > 0 ? Breach::gains_energy : Breach::loses_energy, exchange.balls,
        change > 0 ? "The kinetic energy of {who} rose from {0:.6g} to {1:.6g} in an impact {when}."
                   : "The kinetic energy of {who} fell from {0:.6g} to {1:.6g} in an elastic impact {when}.",
        exchange.energy, exchange.energy + change);
}

inline void check_budget(Verdict& verdict, const Surplus& surplus) {
    if (verdict.exceeds(Property::energy, surplus.gained, surplus.slack)) {
        verdict.fail(Breach::creeps_up, surplus.ball,
                     "Energy keeps growing with nothing to supply it: by {0:.4g} since t = {1:.4g} s, where "
                     "stepping explains {2:.4g}. {Who} has the most {when}.",
                     surplus.gained, surplus.since, surplus.slack);
    }
    if (surplus.burnt > surplus.gained &&
        verdict.exceeds(Property::settling, surplus.gained + surplus.burnt, 2 * surplus.slack)) {
        verdict.fail(Breach::hops, surplus.ball,
                     "{Who} still hops {when}. Impacts have used up {0:.4g} of energy since t = {1:.4g} s, "
                     "and something keeps putting it back.",
                     surplus.burnt, surplus.since);
    }
}

}  // namespace carom
