#include <carom/props/observe/frame_flight.hpp>

#include <carom/core/math/portable_math.hpp>

namespace carom {

void FrameFlight::start(const Verdict& verdict, double dt) {
    scene_ = &verdict.scene();
    forces_.load(*scene_);
    unrest_ = {};
    const Physics& physics = scene_->physics;
    dt_ = dt;
    kept_ = portable_exp(-physics.drag * dt);
    deceleration_ = physics.deceleration;
    stop_speed_ = physics.stop_speed;
    precision_ = verdict.tolerance().precision;
    // Explicit and implicit damping each miss the exponential by half this square.
    relative_slack_ = square(physics.drag * dt) + 2 * precision_;
    // One rounding of a position. The default precision is eight of those of a 32-bit float.
    position_rate_ = std::max(0x1p-48, precision_ / 8) / dt;
}

void FrameFlight::note_unrest(std::span<const BallState> before, std::span<const BallState> after) {
    unrest_ = {};
    const auto state_of = [&](Index ball) { return before[ball]; };
    for (Index ball = 0; ball < before.size(); ++ball) {
        if (before[ball].sunk || !forces_.has_spring(ball)) continue;
        const double push = length(forces_.push_on(ball, state_of, {}, dt_).acceleration);
        const Vec2 change = after[ball].sunk ? Vec2{} : after[ball].velocity - before[ball].velocity;
        // A ball that is pushed out of an overlap stretches its spring without any velocity.
        const double pace = after[ball].sunk ? 0 : length(after[ball].position - before[ball].position) / dt_;
        unrest_.speed =
            std::max({unrest_.speed, length(before[ball].velocity) + length(change) + push * dt_, pace});
        unrest_.acceleration = std::max({unrest_.acceleration, push + deceleration_, length(change) / dt_});
        // A spring whose far end sinks may pull for all of the frame, or for none of it.
        if (after[ball].sunk) unrest_.speed = infinity;
    }
}

void FrameFlight::add_forces(Index ball, std::span<const BallState> before, Move& move) const {
    const Push push = forces_.push_on(
        ball, [&](Index other) { return before[other]; }, unrest_, dt_);
    const double pushed = length(push.acceleration) * dt_;
    const double braked = deceleration_ * dt_;
    const double spring_slack = push.slack < infinity ? push.slack * dt_ : 1e100;
    const Vec2 unbraked = move.free_velocity + dt_ * push.acceleration;
    const double speed = length(unbraked);
    move.free_velocity = speed > braked ? (1 - braked / speed) * unbraked : Vec2{};
    move.kick = pushed + spring_slack;
    // Where the push and friction cancel, the move may be made between the two, at neither end's velocity.
    move.shift_slack = 2 * dt_ * std::min(pushed, braked + (1 - kept_) * (length(move.velocity) + pushed));
    // Friction opposes a velocity that the push turns during the frame.
    const double swerve = pushed + spring_slack;
    const double turn = swerve == 0 ? 0 : 2 * (swerve + braked) < speed ? 2 * swerve / speed : 2;
    move.speed_slack += spring_slack + braked * turn + (1 - kept_ + relative_slack_) * (pushed + braked);
}

}  // namespace carom
