#include <carom/props/geometry/overlap.hpp>

#include <carom/core/broadphase/neighbours.hpp>
#include <carom/props/geometry/distance.hpp>

namespace carom {

double starting_overlap(const Scene& scene) {
    Neighbours near;
    near.reset(scene, 2 * smallest_radius(scene));
    double depth = 0;
    for (Index index = 0; index < ball_count(scene); ++index) {
        const Ball& ball = scene.balls[index];
        // Only the earlier balls are listed yet, so each pair comes once.
        near.set_fat_box(index, grown({ball.position, ball.position}, ball.radius));
        for (const Index other : near.balls_near(index)) {
            const Ball& earlier = scene.balls[other];
            depth += std::max(0.0, ball.radius + earlier.radius - length(ball.position - earlier.position));
        }
        for (const Index wall : near.fixtures_near(index)) {
            if (wall < wall_count(scene)) {
                depth += std::max(0.0, ball.radius - distance_to_wall(scene, wall, ball.position));
            }
        }
    }
    return depth;
}

}  // namespace carom
