// All that an engine which shows frames is let off, each with the lawful engine that needs it. docs/checks.md
// lists the same names. Lengths are in scene units, speeds are per second, and `dt` is the frame's seconds.
#pragma once

#include <carom/core/scene/scene.hpp>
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

inline bool is_float(Vec2 position) {
    return float(position.x) == position.x && float(position.y) == position.y;
}

/// The same for 32-bit positions, which each substep rounds again; `substep` is the shortest that engines
/// use.
inline double differencing_in_substeps(const Tolerance& tolerance, double dt) {
    constexpr double substep = 1.0 / 480;
    return differencing(tolerance, dt) * std::max(1.0, square(dt / substep) / 2);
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

/// The `speed` for that, in a group: all but the first can be turned round before
/// their turn.
inline double speed_in_turn(double speed, std::size_t balls) {
    return speed * std::max(1.0, 2 - 2 / double(balls));
}

/// A frame's forces, or the stop rule, may act before an impact or after it, and resting contact gives as
/// much back.
inline double either_side(double change) { return 2 * change; }

/// A ball that is nudged, and stays slow, can be stopped again in each of eight substeps.
inline double stopped_again(double stop_speed) { return 4 * stop_speed; }

/// An engine that keeps energy exactly takes from a rebound at `speed` what it costs to lift the ball out of
/// an overlap, against the forces' `pull`.
inline double paid_lift(double speed, double pull, double depth) {
    const double work = 2 * std::abs(pull) * depth;
    return work < square(speed) ? work / std::abs(speed) : std::sqrt(work);
}

/// Between substeps, a ball in contact can be turned round and back, and a spring's damper feels it.
inline double unseen_bounce(double speed) { return 2 * speed; }

/// Frames for which a bounce may be put off or spread out, as engines that look ahead or tidy up later do.
inline constexpr int late_frames = 2;

/// An engine with slop acts across this gap.
inline double gap(const Tolerance& tolerance, double radius, Vec2 position) {
    return tolerance.overlap / 10 * radius + 2 * tolerance.precision * rough_length(position);
}

/// The share by which balls may be another size, as when an engine rounds a radius or pushes a little too
/// far.
inline constexpr double size_error = 0.005;

/// An engine that declares a skin meets its walls this much sooner.
inline double skin(const Tolerance& tolerance, double radius) { return std::min(tolerance.skin, radius); }

/// A pocket that is drawn as a polygon, or found by a sensor, has its edge this far off.
inline double pocket_edge(const Tolerance& tolerance, double radius, Vec2 position) {
    return tolerance.pocket * radius + 2 * tolerance.precision * rough_length(position);
}

/// Whether an engine that declares sleep may stop a ball that has been slow for so long.
inline bool may_sleep(const Tolerance& tolerance, double slow_seconds, double dt) {
    return slow_seconds >= tolerance.sleep_time - late_frames * dt;
}

/// An engine that declares `verlet` turns an overlap into this speed, in a substep. Round a curve, or out of
/// a wedge, part of any push lengthens its move.
inline double push_speed(double depth, double onwards, double dt) { return (4 * depth + onwards) / dt; }

/// An engine that pushes softly, or not at all, leaves this depth; one that samples may clip an edge by as
/// much.
inline double depth(const Tolerance& tolerance, double radius) { return tolerance.overlap * radius; }

/// A bounce that comes a frame late leaves each ball its travel deep, and another contact can push it
/// further.
inline double late_depth(double travel, double push) { return 2 * (travel + push); }

/// An engine that makes its pushes a frame late still makes one from a ball that has since sunk.
inline double late_push(double depth) { return depth; }

/// Whether an overlap beyond `depth` has had time to shrink. The gentlest engines mend a tenth in 1/60 s.
inline bool time_to_mend(double frames, double dt, double seconds) {
    return frames >= 30 && seconds > 0.25 - dt / 2;
}
inline constexpr double mended_share = 0.9;

/// Balls that start with too little room, or that a skin leaves with too little, may gather all of their
/// overlaps at one contact. In a jam they may also keep the velocity that drives them in.
inline double crammed(double starting_depths, double skin, double travel) {
    return starting_depths + 2 * skin + travel;
}

/// A ball that starts this deep in two walls takes up so much more room once it is out past their ends.
inline double squeezed_out(double depth, double radius) { return std::sqrt(2 * radius * depth); }

/// A ball ends a frame within its own travel, and a push, of the last thing that it hit. These are the
/// multiples of that within which a pair has company, and a group has members: between hits a ball can be
/// faster than any frame shows. A ball in free flight is within reach of what it would meet in
/// `frames_ahead`.
inline constexpr double lone_reach = 1.5;
inline constexpr double group_reach = 3;
inline constexpr double frames_ahead = 2;

/// Along the normal, a bounce may come at any moment of the frame, and a push may mirror the overlap.
inline double lone_shift(double speed, double depth, double gap, double dt) {
    return speed * dt + 2 * depth + gap;
}

/// How far one ball of a pair can be ahead of the other, in an engine that steps them one at a time.
inline double stagger(Vec2 velocity, Vec2 other, double dt) {
    return std::min(length(velocity), length(other)) * dt;
}

/// An engine may take a pair back to where it was, or move one ball before the hit and the other after it.
inline double centre_shift(double travel) { return 2 * travel; }

/// In a crowd, an engine that solves pair by pair lets each ball pass such a shift on.
inline double group_shift(double balls, double travel, double push) {
    return (4 + balls) * (2 * travel + push);
}

/// A heavy ball can squirt a light one across the table with all of its energy, and a dead wall stop it
/// there. Up to a `mass_ratio` of 4, that is within the `group_shift`.
inline double squirt(double travel, double mass_ratio) {
    return travel * std::max(0.0, std::sqrt(mass_ratio) - 2);
}

/// How far from the chord a ball that bounced can have been: a path of a given length between two points
/// stays inside an ellipse. A push out of an overlap that this frame made only takes back some of the way.
/// A wedge squeezes a ball along by more than the overlap.
inline double straying(double travel, double old_overlap, Vec2 chord) {
    const double squeezed = old_overlap > 0 ? std::max(0.0, length(chord) - travel) : 0;
    return std::sqrt(std::max(0.0, square(travel + 2 * old_overlap + squeezed) - length_squared(chord))) / 2;
}

/// Radians. Near a corner or a ball the normal turns with where the engine looked, over `range`, and a small
/// change of velocity shows its direction only roughly.
inline double normal_turn(double range, double slack, double change) {
    return std::min(2 * range, 2 * slack / std::max(change, 1e-300));
}

/// A rebound. As the normal turns through `range`, a pair that grazes can close again within the frame.
inline double second_bounce(double restitution, double range, double sliding) {
    return restitution * range / 2 * std::abs(sliding);
}

/// Radians. A ball that `rounding` has sunk in a floor by that share of its radius clips the corner at a
/// seam.
inline double seam_turn(double rounding) { return std::sqrt(2 * rounding); }

/// In a crowd, other contacts can move a ball this far aside, either way, before an engine takes its normal.
/// They do so by `shares` of their `way`. In a wedge their pushes add up, in any direction.
inline Vec2 jostle(Vec2 shares, double way, double wedged_overlap) {
    return way * shares + wedged_overlap * Vec2{-1, 1};
}

/// They can also press the pair closer, where the same way `aside` turns its normal further: by the overlap
/// that they `mend` towards it.
inline double pressing(Vec2 aside, double mend) { return std::max((aside.y - aside.x) / 8, mend); }

/// A ball that has to shove others aside is pushed out of an overlap again and again, by their `mass` in
/// units of its own.
inline double shoving(double overlap, double mass) { return std::max(0.0, overlap) * std::min(mass, 4.0); }

/// The last frame's normal was that of this far back. An engine may have braked a ball along it, or start
/// from its impulses under a load.
inline double stale_normal(Vec2 velocity, double dt) { return length(velocity) * dt; }

/// A share of the change in velocity: normals that lie closer than this many radians count as one.
inline constexpr double same_normal = 1e-3;

/// A speed. Between walls that count as parallel, bounces to and fro turn a ball by as much.
inline double slot_turn(double speed) { return same_normal * speed; }

/// A rebound. An engine that takes impacts in time order makes those of a pile-up elastic, so that they end.
inline double pile_up(double closing) { return std::max(0.0, closing); }

/// A share of a loss of energy that is worked out from such impulses.
inline constexpr double fitted_loss = 0.01;

/// An engine that solves contacts together may stop before it has converged: by this share of a frame's
/// forces, and of what a dead impact would take at a contact that works against another, unless all are
/// elastic.
inline constexpr double unconverged = 0.05;

/// Work, for each unit of mass, by which pushes have lifted a ball beyond what its velocities say. A wedge
/// lifts it by many times its overlap, and if `jammed` it keeps the speed that the `pull` gives it, whichever
/// way it rattles, without going anywhere.
inline double squeeze(Vec2 pull, Vec2 way, Vec2 velocity, Vec2 end_velocity, bool jammed, double dt) {
    const double least = std::min(dot(pull, velocity), dot(pull, end_velocity));
    return dt * (jammed ? length(pull) * length(end_velocity) : least) - dot(pull, way);
}

/// Stepping makes energy wobble by a frame's `work`, and err by as much at each bounce, which adds up as
/// chance does; `squares` is the sum of their squares. Overlaps that are mended lift what lies on them.
inline double energy_wobble(double work, double squares, double lift) {
    return 1.5 * work + 3 * std::sqrt(squares) + lift;
}

/// A log may round its numbers. Each of two vectors is then off by `each` along both axes.
inline double rounding(double each) { return 3 * each; }

/// A log may give no velocities. Between contacts a ball can be this many times as fast as any that is seen.
inline constexpr double unseen_speed = 3;

/// There, two paces that agree within their errors may still have a slight bounce between them.
inline double hidden_bounce(double mismatch, double error) { return mismatch + error; }

/// And a push out of an overlap shows in a pace, though it is no part of the velocity.
inline double soft_push(double depth, double dt) { return depth / dt; }

/// The share of friction that Verlet's rounding must leave. Where balls are stepped one at a time, a velocity
/// can also dodge every other frame's friction by passing from ball to ball.
inline double friction_left(const Tolerance& tolerance, bool balls_met) {
    return tolerance.verlet || balls_met ? 0.5 : 1;
}

/// Whether a ball counts as still. Verlet makes a speed of the rounding in a push, and in 32 bits can undo a
/// weak friction for ever. An engine that steps one ball at a time hands some of a frame's braking back to
/// those that it has stopped.
inline bool creeping(const Tolerance& tolerance, const Physics& physics, const BallState& ball,
                     bool balls_met, double dt) {
    const double speed = length(ball.velocity);
    const double rounding = tolerance.verlet ? differencing(tolerance, dt) * rough_length(ball.position) : 0;
    const double braked = (physics.deceleration + physics.drag * speed) * dt;
    return speed <= rounding + (balls_met ? physics.deceleration * dt : 0) ||
           (is_float(ball.position) && rounding > (1 - friction_left(tolerance, false)) * braked);
}

/// The energy in a velocity that is off by `slack`.
inline double energy_error(double mass, double slack, double speed) { return mass * slack * (speed + slack); }

}  // namespace carom::allow
