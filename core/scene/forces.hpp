#pragma once

#include <carom/core/scene/scene.hpp>

namespace carom {

/// The two parts of a spring's pull on its ball `a`; ball `b` feels the opposite.
struct Pull {
    Vec2 axis;  ///< Unit length, from a to b.
    double elastic = 0;
    double damping = 0;

    [[nodiscard]] constexpr Vec2 force() const { return (elastic + damping) * axis; }
};

/// `offset` and `velocity` are b's, less a's.
inline Pull pull_of(const Spring& spring, Vec2 offset, Vec2 velocity) {
    const Vec2 axis = direction(offset);
    return {axis, spring.stiffness * (length(offset) - spring.length), spring.damping * dot(velocity, axis)};
}

/// The velocity with `loss` taken from its speed, down to zero.
inline Vec2 braked(Vec2 velocity, double loss) {
    if (loss == 0) return velocity;
    const double speed = length(velocity);
    return speed > loss ? (1 - loss / speed) * velocity : Vec2{};
}

/// Marks the balls that gravity, thrust or a spring acts on. The stop rule leaves those alone.
template <class Mark>
void for_each_forced_ball(const Scene& scene, Mark&& mark) {
    for (Index ball = 0; ball < ball_count(scene); ++ball) {
        if (!is_zero(scene.physics.gravity) || !is_zero(scene.balls[ball].acceleration)) mark(ball);
    }
    for (const Spring& spring : scene.springs) {
        mark(spring.a);
        mark(spring.b);
    }
}

}  // namespace carom
