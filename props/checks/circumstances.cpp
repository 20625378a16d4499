#include <carom/props/checks/circumstances.hpp>

#include <carom/props/geometry/distance.hpp>
#include <carom/props/geometry/overlap.hpp>

#include <numeric>

namespace carom {
namespace {

constexpr std::size_t most_balls_of_few = 12;
constexpr double radii_to_far = 1000;
/// The surroundings of a few balls of a heap stand for those of all.
constexpr std::size_t most_surveyed = 8;

/// Of the physics and of some of the scene's balls and walls, in rising order.
Traits traits_among(const Scene& scene, std::span<const Index> balls, std::span<const Index> walls) {
    const Physics& physics = scene.physics;
    Traits traits;
    traits.add_if(Trait::drag, physics.drag > 0);
    traits.add_if(Trait::deceleration, physics.deceleration > 0);
    traits.add_if(Trait::stop_speed, physics.stop_speed > 0);
    traits.add_if(Trait::gravity, !is_zero(physics.gravity));
    traits.add_if(Trait::long_step, physics.step > Physics{}.step);
    traits.add_if(Trait::wall, !walls.empty());
    traits.add_if(Trait::walls, walls.size() > 1);
    traits.add_if(Trait::pair, balls.size() > 1);
    traits.add_if(Trait::crowd, balls.size() > 2);
    traits.add_if(Trait::many, scene.balls.size() > most_balls_of_few);
    traits.add_if(Trait::inelastic, balls.size() > 1 && physics.ball_restitution < 1);
    for (const Index wall : walls) {
        traits.add(wall_of(scene, wall).shape.rectangle ? Trait::box : Trait::bar);
        traits.add_if(Trait::inelastic, wall_of(scene, wall).restitution < 1);
    }
    for (const Index index : balls) {
        const Ball& ball = scene.balls[index];
        traits.add_if(Trait::thrust, !is_zero(ball.acceleration));
        traits.add_if(Trait::masses, ball.mass != scene.balls[balls.front()].mass);
        traits.add_if(Trait::radii, ball.radius != scene.balls[balls.front()].radius);
        traits.add_if(Trait::far, length(ball.position) > radii_to_far * ball.radius);
    }
    for (const Spring& spring : scene.springs) {
        if (!std::ranges::binary_search(balls, spring.a)) continue;
        traits.add(Trait::spring);
        traits.add_if(Trait::damping, spring.damping > 0);
    }
    return traits;
}

void sort_out(std::vector<Index>& numbers) {
    std::ranges::sort(numbers);
    numbers.erase(std::ranges::unique(numbers).begin(), numbers.end());
}

}  // namespace

bool is_at_corner(const Scene& scene, Index wall, Vec2 position) {
    const Shape shape = wall_of(scene, wall).shape;
    const Vec2 away = away_from(shape, position);
    if (shape.rectangle) return away.x != 0 && away.y != 0;
    return away == position - shape.from || away == position - shape.to;
}

Traits traits_around(const Scene& scene, std::span<const Index> balls, const StateOf& state_of) {
    std::vector<Index> near(balls.begin(), balls.end()), walls;
    Traits traits;
    bool has_neighbour = false;
    for (const Index index : balls.first(std::min(balls.size(), most_surveyed))) {
        const Ball& ball = scene.balls[index];
        const BallState state = state_of(index);
        const double reach = 1.25 * ball.radius + 2 * scene.physics.step * length(state.velocity);
        const double touching = (1 - 1e-6) * ball.radius;
        for (Index other = 0; other < ball_count(scene); ++other) {
            const Ball& second = scene.balls[other];
            const BallState there = state_of(other);
            traits.add_if(Trait::sunk, there.sunk);
            const double range = reach + second.radius + 2 * scene.physics.step * length(there.velocity);
            if (other == index || there.sunk || length(there.position - state.position) > range) continue;
            near.push_back(other);
            has_neighbour = true;
            traits.add_if(Trait::overlap, length(ball.position - second.position) < touching + second.radius);
        }
        for (Index wall = 0; wall < wall_count(scene); ++wall) {
            if (distance_to_wall(scene, wall, state.position) > reach) continue;
            walls.push_back(wall);
            traits.add_if(Trait::corner, is_at_corner(scene, wall, state.position));
            traits.add_if(Trait::overlap, distance_to_wall(scene, wall, ball.position) < touching);
        }
        for (const Pocket& pocket : scene.pockets) {
            traits.add_if(Trait::pocket, length(state.position - pocket.position) < reach + pocket.radius);
        }
        for (const Spring& spring : scene.springs) {
            if (spring.a == index || spring.b == index) near.push_back(spring.a + spring.b - index);
        }
    }
    sort_out(near);
    sort_out(walls);
    traits = traits | traits_among(scene, near, walls);
    traits.add_if(Trait::jostled, has_neighbour && traits.has(Trait::spring));
    return traits;
}

Traits traits_of(const Scene& scene) {
    std::vector<Index> numbers(std::max(ball_count(scene), wall_count(scene)));
    std::ranges::iota(numbers, Index{0});
    const std::span all(numbers);
    Traits traits = traits_among(scene, all.first(ball_count(scene)), all.first(wall_count(scene)));
    traits.add_if(Trait::pocket, !scene.pockets.empty());
    traits.add_if(Trait::shot, !scene.shots.empty());
    traits.add_if(Trait::overlap, starts_overlapping(scene));
    return traits;
}

}  // namespace carom
