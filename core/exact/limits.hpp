#pragma once

#include <carom/core/math/vec2.hpp>

// Where rounding ends and physics begins.
namespace carom::exact {

/// In radii: a graze shallower than this is a miss, and a gap narrower than this is a touch.
inline constexpr double skin = 1e-11;

/// `magnitude` is the size of the coordinates, and of the moves that led to them.
constexpr double skin_depth(double radius, double magnitude) { return skin * radius + 0x1p-49 * magnitude; }

/// A closing speed below this counts as none. `speeds` is the sum of the two bodies' speeds, and `creep`
/// a speed too low to pierce the skin before the paths start afresh.
constexpr double noise_speed(double speeds, double creep) { return 0x1p-47 * speeds + creep; }

/// The unit normal of a contact. Balls with one centre part whichever way they move.
inline Vec2 normal_of(Vec2 offset, Vec2 velocity, Vec2 acceleration) {
    const double distance = length(offset);
    if (distance > 0) return offset / distance;
    return direction(length_squared(velocity) > 0 ? velocity : acceleration);
}

/// In steps: a ball pressed against something leaves it with the speed that the press takes away in this
/// time.
inline constexpr double lift_time = 0.25;

/// In radians of a spring's swing, or e-foldings of a decay: the most that one fitted leg, and one of the
/// solver's own steps, may span.
inline constexpr double widest_tick = 0.05;
inline constexpr double widest_step = 0.25;

/// The longest whole fraction of `step` that spans no more than `widest` at this rate.
inline double share_of_step(double step, double rate, double widest) {
    return step / std::max(1.0, std::ceil(step * rate / widest));
}

/// Slower than this, squares of speeds underflow; such a ball is stopped.
inline constexpr double least_speed = 1e-100;

}  // namespace carom::exact
