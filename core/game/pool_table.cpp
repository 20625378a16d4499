#include <carom/core/game/pool_table.hpp>

#include <array>

namespace carom {
namespace {

constexpr double pocket_radius = 26;

constexpr std::array<Box, 6> cushions{{{{31, -30}, {378, 0}},
                                       {{422, -30}, {769, 0}},
                                       {{31, 440}, {378, 470}},
                                       {{422, 440}, {769, 470}},
                                       {{-30, 31}, {0, 409}},
                                       {{800, 31}, {830, 409}}}};

constexpr std::array<Pocket, 6> pockets{{{{0, 0}, pocket_radius},
                                         {{400, 0}, pocket_radius},
                                         {{800, 0}, pocket_radius},
                                         {{0, 440}, pocket_radius},
                                         {{400, 440}, pocket_radius},
                                         {{800, 440}, pocket_radius}}};

bool is_free(Vec2 spot, const std::vector<Ball>& balls) {
    double nearest = infinity;
    for (const Ball& ball : balls) nearest = std::min(nearest, length_squared(spot - ball.position));
    if (nearest < square(2 * pool_radius)) return false;
    const bool far_from_the_rails = spot.y >= pocket_radius && spot.y <= pool_cloth.max.y - pocket_radius;
    return far_from_the_rails || std::ranges::none_of(pockets, [&](const Pocket& pocket) {
               return length_squared(spot - pocket.position) <= square(pocket.radius);
           });
}

}  // namespace

void build_pool_table(Scene& scene) {
    scene.physics = {.ball_restitution = 0.95, .wall_restitution = 0.8, .drag = 0.9, .stop_speed = 4};
    scene.bounds = grown(pool_cloth, 30);
    scene.boxes.assign(cushions.begin(), cushions.end());
    scene.pockets.assign(pockets.begin(), pockets.end());
    scene.home = Vec2{200, 220};
}

void scatter_pool_balls(Scene& scene, Random& random) {
    // The balls cover a twentieth of the cloth, so few spots are refused.
    while (scene.balls.size() < pool_balls) {
        const Vec2 spot = random.point_in(grown(pool_cloth, -pool_radius));
        if (is_free(spot, scene.balls)) scene.balls.push_back({spot, pool_radius});
    }
}

}  // namespace carom
