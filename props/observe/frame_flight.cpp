#include <carom/props/observe/frame_flight.hpp>

#include <carom/core/math/portable_math.hpp>

namespace carom {

void FrameFlight::start(const Verdict& verdict) {
    scene_ = &verdict.scene();
    forces_.load(*scene_);
    unrest_ = {};
    deceleration_ = scene_->physics.deceleration;
    stop_speed_ = scene_->physics.stop_speed;
    tolerance_ = verdict.tolerance();
    // A log may start in the middle of a game.
    slow_for_.assign(tolerance_.sleep_speed > 0 ? scene_->balls.size() : 0, verdict.time());
}

void FrameFlight::set_span(double dt) {
    dt_ = dt;
    kept_ = portable_exp(-scene_->physics.drag * dt);
    relative_slack_ = allow::damping_error(tolerance_, scene_->physics.drag, dt);
    position_rate_ = allow::differencing(tolerance_, dt);
    least_rounding_ = tolerance_.verlet ? position_rate_ * smallest_radius(*scene_) : 0;
    float_rate_ = allow::differencing_in_substeps(tolerance_, dt);
}

void FrameFlight::note_calm(std::span<const BallState> before) {
    for (Index ball = 0; ball < slow_for_.size(); ++ball) {
        const bool slow = length(before[ball].velocity) <=
                          (1 + 4 * tolerance_.precision) * tolerance_.sleep_speed + speed_blur(ball);
        slow_for_[ball] = slow ? slow_for_[ball] + dt_ : 0;
    }
}

void FrameFlight::allow_sleep(Index ball, Move& move) const {
    if (!is_zero(move.end_velocity) || slow_for_[ball] == 0 ||
        !allow::may_sleep(tolerance_, slow_for_[ball], dt_)) {
        return;
    }
    move.stop = std::max(move.stop, tolerance_.sleep_speed);
    move.shift_slack += dt_ * length(move.velocity);
    // A force that would soon have woken it must be borne by a contact. A spring's turns round within a
    // swing, and dampers, drag and friction hold any back.
    double swing_squared = 0, damping = scene_->physics.drag;
    for (const Spring& spring : scene_->springs) {
        if (spring.a == ball || spring.b == ball) {
            const double give = 1 / scene_->balls[spring.a].mass + 1 / scene_->balls[spring.b].mass;
            swing_squared += spring.stiffness * give;
            damping += spring.damping * give;
        }
    }
    const double soon =
        std::min({std::max(tolerance_.sleep_time, 0.25), 1 / std::sqrt(swing_squared), 1 / damping});
    if ((length(move.pull) - deceleration_) * soon > 2 * tolerance_.sleep_speed) return;
    move.shift_slack += dt_ * move.kick;
    move.free_velocity = {};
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
    const Push push = forces_.push_on(ball, [&](Index other) { return before[other]; }, unrest_, dt_);
    const double pushed = length(push.acceleration) * dt_;
    const double braked = deceleration_ * dt_;
    const double spring_slack = push.slack < infinity ? push.slack * dt_ : 1e100;
    const Vec2 unbraked = move.free_velocity + dt_ * push.acceleration;
    const double speed = length(unbraked);
    move.free_velocity = speed > braked ? (1 - braked / speed) * unbraked : Vec2{};
    move.kick = pushed + spring_slack;
    move.pull = push.acceleration;
    move.shift_slack =
        allow::move_between_forces(pushed, braked + (1 - kept_) * (length(move.velocity) + pushed), dt_);
    const double turn = allow::friction_turn(move.kick, braked, speed);
    // Friction takes no more than there is.
    move.speed_slack += spring_slack + std::min(braked, length(move.velocity) + move.kick) * turn +
                        (1 - kept_ + relative_slack_) * (pushed + braked);
}

}  // namespace carom
