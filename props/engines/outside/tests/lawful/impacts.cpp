#include <algorithm>
#include <utility>

#include "world.hpp"

namespace carom::lawful {

double World::push_for(double depth) const {
    // With no push at all, shot after shot would drive a ball ever deeper into a dead wall.
    constexpr double travel = 4.5;
    return style_.push_share * std::max(0.0, depth - (style_.push == Push::none ? travel : slop_));
}

/// A wedge could squeeze a centre into a wall, which would then push it out on the wrong side.
bool World::may_move(Vec2 from, Vec2 to) const {
    return std::ranges::none_of(walls_, [&](const Wall& wall) { return crosses(wall, from, to); });
}

void World::shift(BallState& ball, Vec2 by) const {
    if (!may_move(ball.position, ball.position + by)) return;
    ball.position = stored(ball.position + by);
    if (style_.pushes_only) ball.velocity += by / dt_;
}

/// The normal points at `a`. A wall is `no_index`.
void World::bounce(Index a, Index b, Vec2 normal, double restitution) {
    if (style_.pushes_only) return;
    const bool wall = b == no_index;
    const double closing = dot((wall ? Vec2{} : balls_[b].velocity) - balls_[a].velocity, normal);
    if (closing <= 0) return;
    restitution = std::clamp(restitution, style_.restitution.least, style_.restitution.most);
    const double kick = closing < style_.bounce_threshold ? closing : (1 + restitution) * closing;
    const double share = wall ? 1 : scene_.balls[b].mass / (scene_.balls[a].mass + scene_.balls[b].mass);
    balls_[a].velocity = stored(balls_[a].velocity + share * kick * normal);
    if (!wall) balls_[b].velocity = stored(balls_[b].velocity - (1 - share) * kick * normal);
}

bool World::collide_pair(Index a, Index b, double ahead) {
    const double reach = scene_.balls[a].radius + scene_.balls[b].radius;
    const Vec2 offset = balls_[a].position - balls_[b].position;
    if (length_squared(offset + ahead * (balls_[a].velocity - balls_[b].velocity)) >= square(reach)) {
        return false;
    }
    const Vec2 normal = direction(offset);
    bounce(a, b, normal, scene_.physics.ball_restitution);
    const double total = scene_.balls[a].mass + scene_.balls[b].mass;
    const double share = style_.push == Push::by_mass ? scene_.balls[b].mass / total : 0.5;
    const double push = push_for(reach - length(offset));
    shift(balls_[a], share * push * normal);
    shift(balls_[b], -(1 - share) * push * normal);
    return true;
}

void World::hit_wall(Index ball, const Wall& wall, Vec2 normal) {
    BallState& state = balls_[ball];
    const bool closing = dot(state.velocity, normal) < 0;
    bounce(ball, no_index, normal,
           style_.restitution.shared ? scene_.physics.ball_restitution : scene_.physics.wall_restitution);
    const double radius = scene_.balls[ball].radius;
    shift(state, push_for(radius - outside_of(wall, state.position).distance) * normal);
    if (!style_.pays_for_lifts || !closing) return;
    // Once, for the overlap that the step began with.
    const double lift = std::max(0.0, radius - outside_of(wall, before_[ball].position).distance);
    const double work = std::max(0.0, -dot(std::exchange(pulls_[ball], {}), normal)) * lift;
    const double rebound = dot(state.velocity, normal);
    const double paid = 2 * work * square(scene_.physics.wall_restitution);
    state.velocity += (std::sqrt(std::max(0.0, square(rebound) - paid)) - rebound) * normal;
}

/// The deepest wall, then those that stand out from its face. One that doesn't is only a seam.
bool World::collide_with_walls(Index ball, double ahead) {
    const Vec2 now = balls_[ball].position;
    const Vec2 place = now + ahead * balls_[ball].velocity;
    std::vector<std::pair<const Wall*, Outside>> touched;
    for (const Wall& wall : walls_) {
        if (length_squared(place - nearest_on(wall, place)) <
            square(scene_.balls[ball].radius + wall.radius)) {
            touched.emplace_back(&wall, outside_of(wall, place));
        }
    }
    std::ranges::sort(touched,
                      [](const auto& a, const auto& b) { return a.second.distance < b.second.distance; });
    for (const auto& [wall, outside] : touched) {
        const Outside& face = touched.front().second;
        const bool stands_out = dot(outside.distance * outside.normal, face.normal) - face.distance < -1e-3;
        if (wall != touched.front().first && !stands_out) continue;
        // Looking ahead may mean looking from a thin wall's far side.
        const Vec2 near_side = outside_of(*wall, now).normal;
        hit_wall(ball, *wall, dot(outside.normal, near_side) > 0 ? outside.normal : near_side);
    }
    return !touched.empty();
}

[[gnu::flatten]] void World::collide(double ahead) {
    bool touched = true;
    for (int pass = 0; pass < style_.passes && touched; ++pass) {
        touched = false;
        for (Index a = 0; a < balls_.size(); ++a) {
            for (Index b = a + 1; b < balls_.size() && !balls_[a].sunk; ++b) {
                if (!balls_[b].sunk && collide_pair(a, b, ahead)) touched = true;
            }
        }
        for (Index ball = 0; ball < balls_.size(); ++ball) {
            if (!balls_[ball].sunk && collide_with_walls(ball, ahead)) touched = true;
        }
    }
}

}  // namespace carom::lawful
