#include <carom/core/game/return_spot.hpp>

#include <carom/core/scene/collider.hpp>

namespace carom {
namespace {

constexpr int ray_count = 128;
constexpr Vec2 ray_turn{0.9987954562051724, 0.049067674327418015};  // A full turn over `ray_count`.
constexpr int most_strides = 4096;

struct Clearance {
    double gap = infinity;  ///< To the nearest obstacle; below zero inside it.
    Vec2 away;              ///< From that obstacle.
    bool walled_off = false;
};

Clearance clearance_at(Vec2 spot, const Scene& scene, std::span<const BallState> balls) {
    const double radius = scene.balls.front().radius;
    Clearance clearance{.walled_off = scene.bounds && !contains(*scene.bounds, spot)};
    const auto avoid = [&](Vec2 offset, double reach) {
        const double gap = length(offset) - reach;
        if (gap < clearance.gap) clearance = {gap, offset, clearance.walled_off};
    };
    for (Index ball = 1; ball < balls.size(); ++ball) {
        if (!balls[ball].sunk) avoid(spot - balls[ball].position, radius + scene.balls[ball].radius);
    }
    for (Index fixture = 0; fixture < fixture_count(scene); ++fixture) {
        const Collider shape = collider_of(scene, fixture);
        const Vec2 offset = offset_from(shape, spot);
        const bool wall = fixture < wall_count(scene);
        avoid(offset, shape.radius + (wall ? radius : 0));
        if (wall && spot != *scene.home && length(offset) <= shape.radius + radius / 4) {
            clearance.walled_off = true;
        }
    }
    return clearance;
}

}  // namespace

std::optional<Vec2> return_spot(const Scene& scene, std::span<const BallState> balls) {
    if (!scene.home || scene.balls.empty()) return std::nullopt;
    const Vec2 home = *scene.home;
    const Clearance at_home = clearance_at(home, scene, balls);
    if (at_home.gap >= 0) return home;

    const double radius = scene.balls.front().radius;
    std::optional<Vec2> best;
    double best_distance = infinity;
    // The first ray leads straight out of the obstacle, which is the exact answer when there is only one.
    Vec2 ray = direction(at_home.away);
    for (int i = 0; i < ray_count; ++i, ray = rotated(ray, ray_turn)) {
        double distance = 0;
        Clearance clearance = at_home;
        for (int stride = 0; stride < most_strides && clearance.gap < 0 && distance < best_distance;
             ++stride) {
            // Strides are too short to cross a wall unseen.
            distance += std::clamp(1e-6 * radius - clearance.gap, stride < 8 ? 0 : radius / 64, radius / 2);
            clearance = clearance_at(home + distance * ray, scene, balls);
            if (clearance.walled_off) distance = infinity;
        }
        if (clearance.gap >= 0 && distance < best_distance) {
            best = home + distance * ray;
            best_distance = distance;
        }
    }
    return best;
}

}  // namespace carom
