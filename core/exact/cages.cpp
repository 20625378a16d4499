#include <carom/core/exact/cages.hpp>

#include <carom/core/exact/touch_time.hpp>

namespace carom::exact {
namespace {

constexpr std::size_t too_few_neighbours = 3;
constexpr std::size_t too_many_neighbours = 40;
/// In radii of the smallest ball.
constexpr double usual_margin = 2;

double least_margin(const World& world, Index ball) {
    return std::max(usual_margin * world.least_radius, world.disks[ball].radius / 16);
}

std::size_t neighbour_count(const World& world, Index ball) {
    return world.neighbours.balls_near(ball).size() + world.neighbours.fixtures_near(ball).size() / 2;
}

}  // namespace

void Cages::load(World& world) {
    if (is_small(*world.scene)) return world.neighbours.reset_shared(*world.scene);
    world.neighbours.reset(*world.scene, 2 * (1 + usual_margin) * world.least_radius);
    margins_.resize(world.disks.size());
    for (Index ball = 0; ball < margins_.size(); ++ball) {
        margins_[ball] = least_margin(world, ball);
        const Vec2 position = world.position(ball);
        world.neighbours.set_cage(ball,
                                  grown({position, position}, world.disks[ball].radius + margins_[ball]));
    }
}

void Cages::renew(World& world, Index ball) {
    if (world.neighbours.shared()) return;
    const double radius = world.disks[ball].radius;
    const Vec2 position = world.position(ball);
    const Vec2 velocity = world.velocity(ball);
    // Far from the origin, a cage must be wide enough for rounding not to matter.
    const double least = std::max(least_margin(world, ball), 0x1p-30 * rough_length(position));
    double& margin = margins_[ball];
    if (neighbour_count(world, ball) < too_few_neighbours) margin = 2 * margin + radius;
    for (margin = std::max(margin, least);; margin = std::max(least, (margin - radius) / 2)) {
        // More room ahead than behind.
        const Vec2 middle = position + 0.5 * margin / (rough_length(velocity) + least_speed) * velocity;
        world.neighbours.set_cage(ball, grown({middle, middle}, radius + margin));
        if (margin == least || neighbour_count(world, ball) <= too_many_neighbours) return;
    }
}

double time_in_cage(const World& world, Index ball, const Path& path) {
    // The spare thousandth covers the skin and rounding.
    const Box room = grown(world.neighbours.cage_of(ball), -1.001 * world.disks[ball].radius);
    const Vec2 below = upper(path.start - room.min, {});
    const Vec2 above = upper(room.max - path.start, {});
    const Vec2 v = path.velocity;
    const Vec2 a = path.acceleration;
    if (is_zero(a)) {
        const auto time = [](double gap, double speed) {
            return speed != 0 ? gap / std::abs(speed) : infinity;
        };
        return std::min(time(v.x > 0 ? above.x : below.x, v.x), time(v.y > 0 ? above.y : below.y, v.y));
    }
    return std::min({time_to_close(below.x, v.x, a.x), time_to_close(above.x, -v.x, -a.x),
                     time_to_close(below.y, v.y, a.y), time_to_close(above.y, -v.y, -a.y)});
}

}  // namespace carom::exact
