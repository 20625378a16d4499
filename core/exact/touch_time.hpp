#pragma once

#include <carom/core/exact/limits.hpp>
#include <carom/core/scene/collider.hpp>
#include <carom/core/scene/motion.hpp>

// How long until a moving point comes within reach of something. Infinity means never.
namespace carom::exact {

/// What counts as a touch, for one pair.
struct Reach {
    double distance = 0;  ///< From the point to the other's centre or core.
    double skin = 0;      ///< A pass that comes less than this inside `distance` is a miss.
    double noise = 0;     ///< Closing slower than this is not closing.
};

/// On a straight path, towards a point at the origin. A pair that overlaps and closes touches now, so
/// rounding never has to be mended by moving a ball (Bannerman, Strobl, Formella and Pöschel 2014).
inline double time_to_point(Vec2 offset, Vec2 velocity, const Reach& reach) {
    const double closing = -dot(offset, velocity);
    const double speed_squared = length_squared(velocity);
    // By the cross product, which keeps its digits when the point is far away.
    const double depth = speed_squared * square(reach.distance) - square(cross(offset, velocity));
    // `closing` is a speed times the distance, which in a deep overlap is far less than the reach.
    const double noise_squared =
        square(reach.noise) * std::min(square(reach.distance), length_squared(offset));
    if (!(closing * std::abs(closing) > noise_squared &&
          depth > 2 * speed_squared * reach.distance * reach.skin)) {
        return infinity;
    }
    return std::max(0.0, (length_squared(offset) - square(reach.distance)) / (closing + std::sqrt(depth)));
}

/// On a straight path, towards a shape's core.
double time_to_shape(Vec2 position, Vec2 velocity, const Collider& shape, const Reach& reach);

/// On a parabola that starts now, within `horizon`. A point that is pressed against the shape, and would be
/// turned back within `patience`, touches it too. In a rare hard case the answer is a time before the touch.
/// A touch after `wanted_by` may be left out.
double time_to_shape(const Path& path, const Collider& shape, const Reach& reach, double horizon,
                     double patience, double wanted_by = infinity);

/// The first time at which `gap + speed*t + acceleration*t²/2` is zero, for a gap above zero.
inline double time_to_close(double gap, double speed, double acceleration) {
    const double discriminant = square(speed) - 2 * acceleration * gap;
    if (discriminant < 0 || (speed >= 0 && acceleration >= 0)) return infinity;
    // An acceleration that friction has worn down to a denormal closes nothing.
    if (discriminant == 0 && speed >= 0 && gap > 0) return infinity;
    const double root = std::sqrt(discriminant);
    return speed < 0 ? 2 * gap / (root - speed) : (speed + root) / -acceleration;
}

}  // namespace carom::exact
