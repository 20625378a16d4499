#pragma once

#include <carom/core/scene/wall.hpp>

namespace carom {

/// A shape as the solvers see it: a rectangle, rounded, with a pose.
struct Collider {
    Box extent;  ///< In the scene's axes, rounding included.
    Vec2 origin;
    Vec2 axis{1, 0};  ///< Unit length: where the core's x points.
    Box core;         ///< In the shape's own axes. A bar's has no height, and a pocket's is a point.
    double radius = 0;
};

constexpr Vec2 turned_into(const Collider& shape, Vec2 vector) {
    return {dot(vector, shape.axis), cross(shape.axis, vector)};
}

/// From the core's closest point to `point`; zero inside the core.
constexpr Vec2 offset_from(const Collider& shape, Vec2 point) {
    const Vec2 local = turned_into(shape, point - shape.origin);
    return rotated(local - closest_point(shape.core, local), shape.axis);
}

[[gnu::always_inline]] inline Collider collider_of(const Shape& shape) {
    const Box extent = extent_of(shape);
    if (shape.rectangle) return {.extent = extent, .core = extent};
    const Vec2 along = shape.to - shape.from;
    if (is_zero(along)) return {.extent = extent, .origin = shape.from, .radius = shape.radius};
    return {extent, shape.from, direction(along), {{0, 0}, {length(along), 0}}, shape.radius};
}

inline Collider collider_of(const Scene& scene, Index fixture) {
    return collider_of(shape_of(scene, fixture_id(scene, fixture)));
}

inline void list_colliders(const Scene& scene, std::vector<Collider>& colliders) {
    list_fixtures(scene, colliders, [](const Shape& shape) { return collider_of(shape); });
}

}  // namespace carom
