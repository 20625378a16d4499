#pragma once

#include <carom/props/checks/verdict.hpp>

// `settling` promises that a table with friction and no forces comes to rest by the time its energy must be
// spent. It can't see a scene that ends sooner, or one with drag but no stop speed, which never quite stops.
namespace carom {

/// How many seconds the balls can go on moving; infinity if nothing makes them stop.
double time_to_settle(const Scene& scene, std::span<const BallState> balls, double step, double speed_blur);

/// `deadline` is in seconds since the scene's start.
inline void check_settling(Verdict& verdict, double time, double deadline, bool at_rest) {
    if (deadline == infinity || !(at_rest || time > deadline)) return;
    if (verdict.exceeds(Property::settling, time, deadline)) {
        verdict.fail(Breach::never_rests, {},
                     "The table still moves {when}; friction must have used up its energy by t = {0:.4g} s.",
                     deadline);
    }
}

}  // namespace carom
