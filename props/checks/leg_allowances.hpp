// All that an engine which shows legs is let off. The exact solver needs each; docs/checks.md lists the same
// names.
#pragma once

#include <carom/core/scene/motion.hpp>
#include <carom/props/model/tolerance.hpp>

namespace carom::allow {

/// A length at a ball: the engine's tolerance, or the rounding of coordinates of this magnitude if that is
/// more.
inline double length_error(const Tolerance& tolerance, double radius, double magnitude) {
    return std::max(tolerance.overlap * radius, 0x1p-44 * magnitude);
}

/// Rounding in a velocity at `s`, and in a speed too low to show within a step.
inline double speed_error(const Tolerance& tolerance, const Path& path, double s, double radius,
                          double step) {
    return tolerance.precision *
           (rough_length(path.velocity) + s * rough_length(path.acceleration) + radius / step);
}

/// Both balls' rounding enters a rebound, and so does that of the normal, which is off by `turn`.
inline double rebound_error(double slack, double turn, double speed) { return 2 * slack + 4 * turn * speed; }

/// A fitted leg keeps one acceleration while the true one changes for a step: drag with the speed, and
/// deceleration with the direction, which `swerve` turns.
inline double fitting(const Physics& physics, double drag, double most, double swerve, double speed) {
    return std::abs(drag) * most * physics.step +
           physics.deceleration * (swerve < speed ? 2 * swerve / speed : 2);
}

/// A parabola can't lie against a wall, so resting contact hops, as fast as the forces make it in two steps.
inline double hop(double acceleration, double step) { return 2 * acceleration * step; }

/// A ball that is hit again within this many steps may be in a heap, whose hops take that long.
inline constexpr double heap_steps = 5;

/// A ball with this many hits, less `cooling` for each step, is in a pile-up, whose impacts are elastic.
inline constexpr double pile_up_hits = 8;
inline constexpr double cooling = 4;

/// For this many steps after a jam, its contacts carry some of the forces.
inline constexpr double jam_steps = 2;

}  // namespace carom::allow
