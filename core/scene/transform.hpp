#pragma once

#include <carom/core/scene/scene.hpp>

namespace carom {

/// A change of axes: mirror, turn, scale and shift, in that order. Time and mass stay as they are.
struct Transform {
    bool mirrored = false;  ///< x becomes -x.
    Vec2 turn{1, 0};        ///< Where +x goes. Boxes stay boxes only under quarter turns.
    double scale = 1;
    Vec2 shift;

    /// For velocities and accelerations.
    [[nodiscard]] constexpr Vec2 turned(Vec2 vector) const { return scale * rotated(flipped(vector), turn); }
    [[nodiscard]] constexpr Vec2 placed(Vec2 point) const { return turned(point) + shift; }
    [[nodiscard]] constexpr Vec2 unturn(Vec2 vector) const {
        return flipped(rotated(vector, {turn.x, -turn.y})) / scale;
    }
    constexpr void unplace(BallState& ball) const {
        ball.position = unturn(ball.position - shift);
        ball.velocity = unturn(ball.velocity);
    }

  private:
    [[nodiscard]] constexpr Vec2 flipped(Vec2 vector) const {
        return mirrored ? Vec2{-vector.x, vector.y} : vector;
    }
};

/// The same scene in other axes, without its `expect` block.
Scene transformed(Scene scene, const Transform& transform);

}  // namespace carom
