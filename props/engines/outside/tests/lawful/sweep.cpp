#include "world.hpp"

namespace carom::lawful {
namespace {

/// Two things that meet this often in a frame are in a pile-up, which elastic impacts end.
constexpr int pile_up_hits = 8;
/// Balls that are both hit this often are jammed between walls, and must stop.
constexpr int jam_hits = 2000;
constexpr int most_events = 200000;

}  // namespace

struct World::Event {
    double time = 0;
    Index ball = no_index;
    Index other = no_index;
    const Wall* wall = nullptr;  ///< With neither this nor `other`, the ball sinks.
};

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
    if (hits_[event.ball] <= jam_hits || (event.wall == nullptr && event.other == no_index)) return false;
    const Vec2 other = event.wall != nullptr ? Vec2{} : balls_[event.other].velocity;
    return dot(other - balls_[event.ball].velocity, normal_of(event)) < 1e-7 * hits_[event.ball];
}

World::Event World::next_event(double within) const {
    Event next{within};
    const auto consider = [&](const Event& event) {
        if (event.time < next.time && !is_spent(event)) next = event;
    };
    for (Index a = 0; a < balls_.size(); ++a) {
        const auto& [position, velocity, sunk] = balls_[a];
        const double radius = scene_.balls[a].radius;
        if (sunk) continue;
        for (Index b = a + 1; b < balls_.size(); ++b) {
            if (balls_[b].sunk) continue;
            const double reach = radius + scene_.balls[b].radius;
            consider(
                {time_to_circle(position - balls_[b].position, velocity - balls_[b].velocity, reach), a, b});
        }
        if (is_zero(velocity)) continue;
        for (const Wall& wall : walls_) {
            const double way = 1.01 * (radius + wall.radius + next.time * rough_length(velocity));
            if (length_squared(position - nearest_on(wall, position)) > square(way)) continue;
            consider({time_to_wall(wall, position, velocity, radius), a, no_index, &wall});
        }
        for (const Pocket& pocket : scene_.pockets) {
            const Vec2 offset = position - pocket.position;
            consider(
                {length(offset) < pocket.radius ? 0 : time_to_circle(offset, velocity, pocket.radius), a});
        }
    }
    return next;
}

void World::resolve(const Event& event) {
    const bool wall = event.wall != nullptr;
    if (!wall && event.other == no_index) {
        balls_[event.ball] = {.sunk = true};
        return;
    }
    const int hits = std::min(++hits_[event.ball], wall ? most_events : ++hits_[event.other]);
    double restitution = wall ? scene_.physics.wall_restitution : scene_.physics.ball_restitution;
    if (++meetings_[{event.ball, event.other, event.wall}] > pile_up_hits)
        restitution = hits > jam_hits ? 0.5 : 1;
    bounce(event.ball, event.other, normal_of({0, event.ball, event.other, event.wall}), restitution);
}

void World::sweep(double dt) {
    hits_.assign(balls_.size(), 0);
    meetings_.clear();
    for (int events = 0;; ++events) {
        const Event next = events < most_events ? next_event(dt) : Event{dt};
        for (BallState& ball : balls_) ball.position += next.time * ball.velocity;
        dt -= next.time;
        if (next.ball == no_index) return;
        resolve(next);
    }
}

}  // namespace carom::lawful
