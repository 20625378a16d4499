#include <carom/props/search/edit/numbers.hpp>

namespace carom {

std::vector<SceneNumber> numbers_of(Scene& scene) {
    std::vector<SceneNumber> numbers;
    numbers.reserve(64 + 8 * scene.balls.size());
    const auto add = [&](Quantity quantity, auto&... values) {
        (numbers.push_back({&values, quantity}), ...);
    };
    Physics& physics = scene.physics;
    add(Quantity::restitution, physics.ball_restitution, physics.wall_restitution);
    add(Quantity::friction, physics.drag, physics.deceleration, physics.stop_speed);
    add(Quantity::force, physics.gravity.x, physics.gravity.y);
    for (Ball& ball : scene.balls) {
        add(Quantity::velocity, ball.velocity.x, ball.velocity.y);
        add(Quantity::ball_place, ball.position.x, ball.position.y);
        add(Quantity::ball_radius, ball.radius);
        add(Quantity::mass, ball.mass);
        add(Quantity::force, ball.acceleration.x, ball.acceleration.y);
    }
    for (Box& box : scene.boxes) add(Quantity::wall_place, box.min.x, box.min.y, box.max.x, box.max.y);
    for (Bar& bar : scene.bars) {
        add(Quantity::wall_place, bar.from.x, bar.from.y, bar.to.x, bar.to.y);
        add(Quantity::wall_radius, bar.radius);
    }
    for (Pocket& pocket : scene.pockets) {
        add(Quantity::wall_place, pocket.position.x, pocket.position.y);
        add(Quantity::wall_radius, pocket.radius);
    }
    for (Spring& spring : scene.springs) {
        add(Quantity::spring, spring.length, spring.stiffness, spring.damping);
    }
    for (Shot& shot : scene.shots) {
        add(Quantity::velocity, shot.velocity.x, shot.velocity.y);
        if (shot.time) add(Quantity::shot_time, *shot.time);
    }
    return numbers;
}

}  // namespace carom
