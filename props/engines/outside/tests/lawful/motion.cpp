#include <algorithm>

#include "world.hpp"

namespace carom::lawful {

World::World(const Scene& scene, const Style& style) : scene_(scene), style_(style) {
    for (const Box& box : scene.boxes) walls_.push_back({stored(box.min), stored(box.max), style.skin, true});
    for (const Bar& bar : scene.bars) {
        walls_.push_back({stored(bar.from), stored(bar.to), bar.radius + style.skin});
    }
    for (const Ball& ball : scene.balls) balls_.push_back({stored(ball.position), stored(ball.velocity)});
    pulls_.resize(balls_.size());
    driven_.resize(balls_.size());
    // Under a force, a ball that is pushed too far falls back, and hops for ever.
    slop_ = has_forces(scene) ? std::max(0.0, style.slop) : style.slop;
    find_forces();
}

void World::step(double dt) {
    if (slow_for_ > style_.sleep_time) return;
    dt_ = dt;
    if (style_.tidies_first) stop_and_sink();
    if (style_.order == Order::collide_then_move) collide(0);
    // After the forces, a bounce would turn their work round too, and a ball would climb ever higher.
    if (style_.order == Order::look_ahead) collide(dt);
    before_ = balls_;
    accelerate(dt);
    style_.order == Order::ball_by_ball ? step_ball_by_ball(dt) : step_together(dt);
    if (!style_.tidies_first) stop_and_sink();
    fall_asleep(dt);
}

/// The whole table is one island.
void World::fall_asleep(double dt) {
    const auto is_slow = [&](const BallState& ball) {
        return length_squared(ball.velocity) < square(style_.sleep_speed);
    };
    slow_for_ = std::ranges::all_of(balls_, is_slow) ? slow_for_ + dt : 0;
    if (slow_for_ <= style_.sleep_time) return;
    for (BallState& ball : balls_) ball.velocity = {};
}

void World::step_together(double dt) {
    for (BallState& ball : balls_) slow_down(ball, style_.drag_after_move ? 0 : dt);
    if (style_.order == Order::swept) {
        sweep(dt);
    } else {
        for (Index ball = 0; ball < balls_.size(); ++ball) fly(ball, dt);
    }
    for (BallState& ball : balls_) slow_down(ball, style_.drag_after_move ? dt : 0);
    if (style_.order == Order::move_then_collide) collide(0);
}

void World::step_ball_by_ball(double dt) {
    for (Index ball = 0; ball < balls_.size(); ++ball) {
        // A still ball that fetched another's velocity before that one's turn would keep it from friction.
        slow_down(balls_[ball], dt);
        if (balls_[ball].sunk || is_zero(balls_[ball].velocity)) continue;
        // It may have been pushed into a wall, and would go on through it.
        collide_with_walls(ball, 0);
        fly(ball, dt);
        for (Index other = 0; other < balls_.size(); ++other) {
            if (other != ball && !balls_[other].sunk) collide_pair(ball, other, 0);
        }
        collide_with_walls(ball, 0);
    }
    collide(0);
}

void World::find_forces() {
    for (std::size_t i = 0; i < balls_.size(); ++i) {
        pulls_[i] = scene_.physics.gravity + scene_.balls[i].acceleration;
        driven_[i] = !is_zero(scene_.physics.gravity) || !is_zero(scene_.balls[i].acceleration);
    }
    for (const Spring& spring : scene_.springs) {
        const BallState& a = balls_[spring.a];
        const BallState& b = balls_[spring.b];
        if (a.sunk || b.sunk) continue;
        const Vec2 along = direction(b.position - a.position);
        const double force = spring.stiffness * (length(b.position - a.position) - spring.length) +
                             spring.damping * dot(b.velocity - a.velocity, along);
        pulls_[spring.a] += force / scene_.balls[spring.a].mass * along;
        pulls_[spring.b] -= force / scene_.balls[spring.b].mass * along;
        driven_[spring.a] = driven_[spring.b] = true;
    }
}

void World::accelerate(double dt) {
    find_forces();
    for (std::size_t i = 0; i < balls_.size(); ++i) {
        if (!balls_[i].sunk) balls_[i].velocity = stored(balls_[i].velocity + dt * pulls_[i]);
    }
}

void World::slow_down(BallState& ball, double dt) const {
    if (dt == 0 || is_zero(ball.velocity)) return;
    const double loss = scene_.physics.drag * dt;
    double kept = 1 - loss;
    if (style_.damping == Damping::exact) kept = std::exp(-loss);
    if (style_.damping == Damping::implicit) kept = 1 / (1 + loss);
    const double braked = std::max(0.0, kept - scene_.physics.deceleration * dt / length(ball.velocity));
    ball.velocity = stored(braked * ball.velocity);
}

void World::fly(Index ball, double dt) {
    BallState& state = balls_[ball];
    Vec2 velocity = state.velocity;
    if (style_.euler == Euler::forward) velocity = before_[ball].velocity;
    if (style_.euler == Euler::midpoint) velocity = 0.5 * (velocity + before_[ball].velocity);
    const Vec2 end = stored(state.position + dt * velocity);
    if (style_.verlet) state.velocity = stored((end - state.position) / dt);
    if (may_move(state.position, end)) state.position = end;
}

void World::stop_and_sink() {
    for (std::size_t i = 0; i < balls_.size(); ++i) {
        BallState& ball = balls_[i];
        if (!driven_[i] && length_squared(ball.velocity) < square(scene_.physics.stop_speed)) {
            ball.velocity = {};
        }
        for (const Pocket& pocket : scene_.pockets) {
            if (length_squared(ball.position - pocket.position) < square(pocket.radius)) {
                ball = {.sunk = true};
            }
        }
    }
}

}  // namespace carom::lawful
