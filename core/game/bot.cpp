#include <carom/core/game/bot.hpp>

#include <carom/core/game/pool_table.hpp>

namespace carom {
namespace {

bool is_clear(Vec2 from, Vec2 to, Index target, std::span<const BallState> balls) {
    const Vec2 along = direction(to - from);
    for (Index ball = 1; ball < balls.size(); ++ball) {
        if (ball == target || balls[ball].sunk) continue;
        const Vec2 offset = balls[ball].position - from;
        const double ahead = std::clamp(dot(offset, along), 0.0, length(to - from));
        if (length(offset - ahead * along) < 2 * pool_radius) return false;
    }
    return true;
}

}  // namespace

Vec2 bot_shot(const Scene& table, std::span<const BallState> balls, Random& random) {
    const Vec2 cue = balls.front().position;
    Vec2 best = hardest_shot * random.unit_vector();
    double best_ease = -infinity;
    for (Index target = 1; target < balls.size(); ++target) {
        if (balls[target].sunk) continue;
        const Vec2 position = balls[target].position;
        if (best_ease == -infinity && random.chance(0.5)) best = hardest_shot * direction(position - cue);
        for (const Pocket& pocket : table.pockets) {
            const Vec2 run = pocket.position - position;
            // Where ball 0 must be when it hits.
            const Vec2 ghost = position - 2 * pool_radius * direction(run);
            const double fullness = dot(direction(ghost - cue), direction(run));
            const double ease = fullness / (100 + length(ghost - cue)) / (50 + length(run));
            if (fullness < 0.3 || ease <= best_ease || !contains(grown(pool_cloth, -pool_radius), ghost)) {
                continue;
            }
            if (!is_clear(cue, ghost, target, balls) || !is_clear(position, pocket.position, target, balls)) {
                continue;
            }
            // Drag takes the same speed for each unit of the way.
            const double speed =
                table.physics.drag * (length(ghost - cue) + 1.5 * length(run) / fullness) + 50;
            best = std::clamp(speed, softest_shot, hardest_shot) * direction(ghost - cue);
            best_ease = ease;
        }
    }
    return rotated(best, direction({1, random.uniform(-0.004, 0.004)}));
}

}  // namespace carom
