#include <carom/core/scene/transform.hpp>

namespace carom {

Scene transformed(Scene scene, const Transform& transform) {
    const auto move_box = [&](Box& box) {
        box = box_around(transform.placed(box.min), transform.placed(box.max));
    };
    Physics& physics = scene.physics;
    physics.gravity = transform.turned(physics.gravity);
    physics.deceleration *= transform.scale;
    physics.stop_speed *= transform.scale;
    for (Ball& ball : scene.balls) {
        ball = {transform.placed(ball.position), transform.scale * ball.radius,
                transform.turned(ball.velocity), ball.mass, transform.turned(ball.acceleration)};
    }
    for (Box& box : scene.boxes) move_box(box);
    for (Bar& bar : scene.bars) {
        bar = {transform.placed(bar.from), transform.placed(bar.to), transform.scale * bar.radius};
    }
    for (Pocket& pocket : scene.pockets) {
        pocket = {transform.placed(pocket.position), transform.scale * pocket.radius};
    }
    for (Spring& spring : scene.springs) spring.length *= transform.scale;
    for (Shot& shot : scene.shots) shot.velocity = transform.turned(shot.velocity);
    if (scene.bounds) move_box(*scene.bounds);
    if (scene.home) scene.home = transform.placed(*scene.home);
    scene.expect.reset();
    return scene;
}

}  // namespace carom
