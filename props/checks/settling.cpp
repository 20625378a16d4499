#include <carom/props/checks/settling.hpp>

#include <carom/core/math/portable_math.hpp>

namespace carom {

double time_to_settle(const Scene& scene, std::span<const BallState> balls, double step, double speed_blur) {
    const Physics& physics = scene.physics;
    const bool drag_stops = physics.drag > 0 && physics.stop_speed > 0;
    if (!drag_stops && physics.deceleration == 0) return infinity;
    double twice_energy = 0;
    double lightest = infinity;
    for (std::size_t i = 0; i < balls.size(); ++i) {
        const Vec2 velocity = balls[i].velocity;
        const double blur = speed_blur == 0 ? 0 : speed_blur * (speed_blur + 2 * rough_length(velocity));
        twice_energy += balls[i].sunk ? 0 : scene.balls[i].mass * (length_squared(velocity) + blur);
        lightest = std::min(lightest, scene.balls[i].mass);
    }
    // At worst the lightest ball has all the energy. Impacts can't slow the loss, since they add none.
    const double fastest = std::sqrt(twice_energy / lightest);
    double time = physics.deceleration > 0 ? fastest / physics.deceleration : infinity;
    if (drag_stops && fastest < infinity) {
        // Many games stop a ball by its x and y parts, which lets one along an axis roll on until it is this
        // slow.
        const double slowest = physics.stop_speed / std::sqrt(2.0);
        const double e_foldings = portable_log(std::max(1.0, fastest / slowest));
        // Implicit damping is weaker than true drag by up to this factor.
        time = std::min(time, e_foldings / physics.drag * (1 + physics.drag * step));
    }
    // A stop may come a frame late for each ball that passes the last of the motion on.
    return time + step * double(4 + balls.size());
}

}  // namespace carom
