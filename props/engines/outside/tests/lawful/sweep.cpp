#include "world.hpp"

namespace carom::lawful {
namespace {

/// Two things that meet this often in a frame are in a pile-up, which elastic impacts end.
constexpr int pile_up_hits = 8;
/// Balls that are both hit this often are jammed between walls, and must stop.
constexpr int jam_hits = 2000;
constexpr int most_events = 200000;

}  // namespace

Vec2 World::normal_of(const Event& event) const {
    const auto place_of = [&](Index ball) {
        return balls_[ball].position + event.time * balls_[ball].velocity;
    };
    const Vec2 place = place_of(event.ball);
    return direction(place -
                     (event.wall != nullptr ? nearest_on(*event.wall, place) : place_of(event.other)));
}

/// Whether it is in a jam, and too slight to be worth the endless impacts that would follow.
bool World::is_spent(const Event& event) const {
    if (hits_[event.ball] <= jam_hits || event.pocket != nullptr) return false;
    const Vec2 other = event.wall != nullptr ? Vec2{} : balls_[event.other].velocity;
    return dot(other - balls_[event.ball].velocity, normal_of(event)) < 1e-7 * hits_[event.ball];
}

void World::list_possible(double within) {
    speed_limit_ = 0;
    for (const BallState& ball : balls_) speed_limit_ = std::max(speed_limit_, 1.5 * length(ball.velocity));
    const auto is_near = [&](Vec2 offset, double reach) {
        return length_squared(offset) <= square(reach + 2 * speed_limit_ * within);
    };
    possible_.clear();
    for (Index a = 0; a < balls_.size(); ++a) {
        const Vec2 position = balls_[a].position;
        const double radius = scene_.balls[a].radius;
        for (Index b = a + 1; b < balls_.size(); ++b) {
            if (is_near(position - balls_[b].position, radius + scene_.balls[b].radius)) {
                possible_.push_back({0, a, b});
            }
        }
        for (const Wall& wall : walls_) {
            if (is_near(position - nearest_on(wall, position), radius + wall.radius)) {
                possible_.push_back({.ball = a, .wall = &wall});
            }
        }
        for (const Pocket& pocket : scene_.pockets) possible_.push_back({.ball = a, .pocket = &pocket});
    }
}

double World::time_to(const Event& event) const {
    const auto& [position, velocity, sunk] = balls_[event.ball];
    const double radius = scene_.balls[event.ball].radius;
    if (sunk) return infinity;
    if (event.other != no_index) {
        const BallState& other = balls_[event.other];
        return other.sunk ? infinity
                          : time_to_circle(position - other.position, velocity - other.velocity,
                                           radius + scene_.balls[event.other].radius);
    }
    if (is_zero(velocity)) return infinity;
    if (event.wall != nullptr) return time_to_wall(*event.wall, position, velocity, radius);
    const Vec2 offset = position - event.pocket->position;
    return length(offset) < event.pocket->radius ? 0 : time_to_circle(offset, velocity, event.pocket->radius);
}

World::Event World::next_event(double within) const {
    Event next{within};
    for (Event event : possible_) {
        event.time = time_to(event);
        if (event.time < next.time && !is_spent(event)) next = event;
    }
    return next;
}

void World::resolve(const Event& event) {
    const bool wall = event.wall != nullptr;
    if (event.pocket != nullptr) {
        balls_[event.ball] = {.sunk = true};
        return;
    }
    const int hits = std::min(++hits_[event.ball], wall ? most_events : ++hits_[event.other]);
    double restitution = wall ? scene_.physics.wall_restitution : scene_.physics.ball_restitution;
    if (++meetings_[{event.ball, event.other, event.wall}] > pile_up_hits) {
        restitution = hits > jam_hits ? 0.5 : 1;
    }
    bounce(event.ball, event.other, normal_of({0, event.ball, event.other, event.wall}), restitution);
}

void World::sweep(double dt) {
    hits_.assign(balls_.size(), 0);
    meetings_.clear();
    list_possible(dt);
    for (int events = 0;; ++events) {
        const Event next = events < most_events ? next_event(dt) : Event{dt};
        for (BallState& ball : balls_) ball.position += next.time * ball.velocity;
        dt -= next.time;
        if (next.ball == no_index) return;
        resolve(next);
        const auto is_too_fast = [&](Index ball) {
            return ball != no_index && length(balls_[ball].velocity) > speed_limit_;
        };
        if (is_too_fast(next.ball) || is_too_fast(next.other)) list_possible(dt);
    }
}

}  // namespace carom::lawful
