#pragma once

#include <carom/props/checks/facts.hpp>

// `free-flight` promises that a ball with nothing near it moves as drag, forces and the stop rule say. In
// frames any first-order integrator passes, so it can't see an error of the order of a step squared.
namespace carom {

inline void check_free_flight(Verdict& verdict, const Departure& departure) {
    const auto& [ball, expected, seen, speed_slack, shift, shift_slack] = departure;
    if (verdict.exceeds(Property::free_flight, length(seen - expected), speed_slack)) {
        const Verdict::Mark known = verdict.findings();
        const bool abrupt = length(seen - expected) > length(expected) / 4;
        verdict.fail(
            is_zero(seen) ? Breach::stops
            : abrupt      ? Breach::kicked
                          : Breach::drifts,
            Culprits(ball).off_by(seen - expected),
            is_zero(seen)
                ? "{Who} was stopped {when} with nothing in its way; it should move at ({0:.6g}, {1:.6g})."
                : "{Who} has velocity ({2:.6g}, {3:.6g}) {when} with nothing in its way; free flight "
                  "gives ({0:.6g}, {1:.6g}).",
            expected.x, expected.y, seen.x, seen.y);
        if (is_zero(seen) && verdict.tolerance().sleep_speed == 0 &&
            length(expected) < 4 * verdict.scene().balls[ball].radius) {
            verdict.advise(known, "puts slow balls to sleep",
                           "tolerance.sleep_speed and tolerance.sleep_time");
        }
    }
    if (verdict.exceeds(Property::free_flight, length(shift), shift_slack)) {
        verdict.fail(Breach::jumps, ball,
                     "{Who} is {0:.4g} away from where its velocity and contacts could take it {when}.",
                     length(shift));
    }
}

inline void check_placing(Verdict& verdict, const Placing& placing) {
    if (verdict.exceeds(Property::free_flight, placing.stray, placing.slack)) {
        verdict.fail(
            Breach::overshoots, placing.balls,
            "{ball} met {other} {when}, and ends {0:.4g} further off than a bounce and a push could take it.",
            placing.stray);
    }
}

inline void check_acceleration(Verdict& verdict, Index ball, Vec2 expected, Vec2 seen, double slack) {
    if (verdict.exceeds(Property::free_flight, length(seen - expected), slack)) {
        verdict.fail(Breach::drifts, ball,
                     "{Who} accelerates at ({2:.6g}, {3:.6g}) {when}; its forces give ({0:.6g}, {1:.6g}).",
                     expected.x, expected.y, seen.x, seen.y);
    }
}

inline void check_sinking(Verdict& verdict, Index ball, bool at_a_pocket) {
    if (verdict.breaks(Property::free_flight, !at_a_pocket)) {
        verdict.fail(Breach::sinks, ball, "{Who} sank {when}, with no pocket within its reach.");
    }
}

inline void fail_return(Verdict& verdict, Index ball) {
    verdict.fail(Breach::returns, ball, "{Who} had sunk, and is back on the table {when} without a shot.");
}

}  // namespace carom
