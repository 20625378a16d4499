// All that an engine which shows frames is let off, each with the lawful engine that needs it. docs/checks.md
// lists the same names. Lengths are in scene units, speeds are per second, and `dt` is the frame's seconds.
#pragma once

#include <carom/core/math/vec2.hpp>
#include <carom/props/model/tolerance.hpp>

namespace carom::allow {

/// A share of a speed. Explicit and implicit damping each miss the exponential by half this square.
inline double damping_error(const Tolerance& tolerance, double drag, double dt) {
    return square(drag * dt) + 2 * tolerance.precision;
}

/// A speed for each unit of a coordinate. Verlet takes velocities from positions, and has their rounding in
/// them; the default precision is eight roundings of a 32-bit float.
inline double differencing(const Tolerance& tolerance, double dt) {
    return std::max(0x1p-48, tolerance.precision / 8) / dt;
}

/// Euler's methods move at the old velocity or the new one, and substeps at anything between.
inline double integration(Vec2 change, double speed_slack, double dt) {
    return dt * (rough_length(change) / 2 + speed_slack);
}

/// An engine that pushes, moves and then brakes makes the move at neither end's velocity.
inline double move_between_forces(double pushed, double braked, double dt) {
    return 2 * dt * std::min(pushed, braked);
}

/// A share of the deceleration, which any engine takes along a velocity that the forces turn by `swerve`.
inline double friction_turn(double swerve, double braked, double speed) {
    return swerve == 0 ? 0 : 2 * (swerve + braked) < speed ? 2 * swerve / speed : 2;
}

/// An engine may work out a rebound before friction and apply it after, or step one ball at a time.
inline double friction_order(double lost_share, double speed, double braked) {
    return lost_share * speed + 2 * braked;
}

/// A frame's forces, or the stop rule, may act before an impact or after it, and resting contact gives as
/// much back.
inline double either_side(double change) { return 2 * change; }

/// An engine with slop, or a skin around its shapes, acts across this gap.
inline double gap(const Tolerance& tolerance, double radius, Vec2 position) {
    return tolerance.overlap / 10 * radius + 2 * tolerance.precision * rough_length(position);
}

/// An engine that pushes softly, or not at all, leaves this depth; one that samples may clip an edge by as
/// much.
inline double depth(const Tolerance& tolerance, double radius) { return tolerance.overlap * radius; }

/// A bounce that comes a frame late leaves each ball its travel deep, and another contact can push it
/// further.
inline double late_depth(double travel, double push) { return 2 * (travel + push); }

/// Whether an overlap beyond `depth` has had time to shrink. The gentlest engines mend a tenth in 1/60 s.
inline bool time_to_mend(double frames, double dt, double seconds) {
    return frames >= std::max(30.0, 0.25 / dt) && seconds > 0.24;
}
inline constexpr double mended_share = 0.9;

/// Frames for which a bounce may be put off or spread out, as engines that look ahead or tidy up later do.
inline constexpr int late_frames = 2;

/// A ball ends a frame within its own travel, and a push, of the last thing that it hit. These are the
/// multiples of that within which a pair has company, and a group has members: between hits a ball can be
/// faster than any frame shows. A ball in free flight is within reach of what it would meet in
/// `frames_ahead`.
inline constexpr double lone_reach = 1.5;
inline constexpr double group_reach = 3;
inline constexpr double frames_ahead = 2;

/// A bounce may be placed anywhere in the frame, and come with a push out of the overlap.
inline double lone_shift(double travel, double push, double gap) { return 2 * (2 * travel + push + gap); }

/// In a crowd, an engine that solves pair by pair lets each ball pass such a shift on.
inline double group_shift(double balls, double travel, double push) {
    return (4 + balls) * (2 * travel + push);
}

/// How far from the chord a ball that bounced can have been: a path of a given length between two points
/// stays inside an ellipse. A push out of an overlap that this frame made only takes back some of the way.
inline double straying(double travel, double old_overlap, Vec2 chord) {
    return std::sqrt(std::max(0.0, square(travel + 2 * old_overlap) - length_squared(chord))) / 2;
}

/// Radians. Near a corner or a ball the normal turns with where the engine looked, over `range`, and a small
/// change of velocity shows its direction only roughly.
inline double normal_turn(double range, double slack, double change) {
    return std::min(2 * range, 2 * slack / std::max(change, 1e-300));
}

/// A log may round its numbers. Each of two vectors is then off by `each` along both axes.
inline double rounding(double each) { return 3 * each; }

/// A log may give no velocities. Between contacts a ball can be this many times as fast as any that is seen.
inline constexpr double unseen_speed = 3;

/// There, two paces that agree within their errors may still have a slight bounce between them.
inline double hidden_bounce(double mismatch, double error) { return mismatch + error; }

/// And a push out of an overlap shows in a pace, though it is no part of the velocity.
inline double soft_push(double depth, double dt) { return depth / dt; }

/// The energy in a velocity that is off by `slack`.
inline double energy_error(double mass, double slack, double speed) { return mass * slack * (speed + slack); }

}  // namespace carom::allow
