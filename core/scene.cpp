#include <carom/core/scene.hpp>

namespace carom {

bool has_forces(const Scene& scene) {
    double pull = rough_length(scene.physics.gravity);
    for (const Ball& ball : scene.balls) pull += rough_length(ball.acceleration);
    return pull != 0 || !scene.springs.empty();
}

void clear(Scene& scene) {
    scene.name.clear();
    scene.note.clear();
    scene.physics = {};
    scene.bounds.reset();
    scene.balls.clear();
    scene.boxes.clear();
    scene.bars.clear();
    scene.pockets.clear();
    scene.springs.clear();
    scene.home.reset();
    scene.shots.clear();
    scene.duration = Scene{}.duration;
    scene.expect.reset();
}

}  // namespace carom
