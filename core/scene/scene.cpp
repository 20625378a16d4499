#include <carom/core/scene/scene.hpp>

#include <bit>

namespace carom {

bool has_forces(const Scene& scene) {
    // By bits, less the sign: it is asked for every table, and so has no branch and no sum to wait for.
    const auto bits = [](Vec2 pull) {
        return std::bit_cast<std::uint64_t>(pull.x) | std::bit_cast<std::uint64_t>(pull.y);
    };
    std::uint64_t any = bits(scene.physics.gravity);
    for (const Ball& ball : scene.balls) any |= bits(ball.acceleration);
    return any << 1 != 0 || !scene.springs.empty();
}

double smallest_radius(const Scene& scene) {
    double smallest = scene.balls.empty() ? 1 : infinity;
    for (const Ball& ball : scene.balls) smallest = std::min(smallest, ball.radius);
    return smallest;
}

void clear(Scene& scene) {
    const auto emptied = [](auto& list) { return list.clear(), std::move(list); };
    scene = {.balls = emptied(scene.balls),
             .boxes = emptied(scene.boxes),
             .bars = emptied(scene.bars),
             .pockets = emptied(scene.pockets),
             .springs = emptied(scene.springs),
             .shots = emptied(scene.shots)};
}

}  // namespace carom
