#include <carom/core/scene.hpp>

namespace carom {

bool has_forces(const Scene& scene) {
    return !is_zero(scene.physics.gravity) || !scene.springs.empty() ||
           std::any_of(scene.balls.begin(), scene.balls.end(),
                       [](const Ball& ball) { return !is_zero(ball.acceleration); });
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
