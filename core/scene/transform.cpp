#include <carom/core/scene/transform.hpp>

namespace carom {

// A new field must be given its turn here, and in `unplace`.
static_assert(sizeof(Ball) == 8 * sizeof(double) && sizeof(BallState) == 5 * sizeof(double));

Scene transformed(Scene scene, const Transform& transform) {
    const auto move_box = [&](Box& box) {
        box = box_around(transform.placed(box.min), transform.placed(box.max));
    };
    Physics& physics = scene.physics;
    physics.gravity = transform.turned(physics.gravity);
    physics.deceleration *= transform.scale;
    physics.stop_speed *= transform.scale;
    for (Ball& ball : scene.balls) {
        ball.position = transform.placed(ball.position);
        ball.radius *= transform.scale;
        ball.velocity = transform.turned(ball.velocity);
        ball.acceleration = transform.turned(ball.acceleration);
    }
    for (Box& box : scene.boxes) move_box(box);
    for (Bar& bar : scene.bars) {
        for (Vec2* end : {&bar.from, &bar.to}) *end = transform.placed(*end);
        bar.radius *= transform.scale;
    }
    for (Pocket& pocket : scene.pockets) {
        pocket.position = transform.placed(pocket.position);
        pocket.radius *= transform.scale;
    }
    for (Spring& spring : scene.springs) spring.length *= transform.scale;
    for (Shot& shot : scene.shots) shot.velocity = transform.turned(shot.velocity);
    if (scene.bounds) move_box(*scene.bounds);
    if (scene.home) scene.home = transform.placed(*scene.home);
    scene.expect.reset();
    return scene;
}

}  // namespace carom
