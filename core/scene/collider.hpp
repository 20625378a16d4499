#pragma once

#include <carom/core/broadphase/fixture_tree.hpp>

namespace carom {

/// A box, a bar or a pocket as one shape: a rectangle, turned and rounded.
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

constexpr Collider collider_of(const Box& box) { return {.extent = box, .core = box}; }

inline Collider collider_of(const Bar& bar) {
    const Vec2 along = bar.to - bar.from;
    return {extent_of(bar), bar.from, direction(along), {{0, 0}, {length(along), 0}}, bar.radius};
}

constexpr Collider collider_of(const Pocket& pocket) {
    return {.extent = extent_of(pocket), .origin = pocket.position, .radius = pocket.radius};
}

inline Collider collider_of(const Scene& scene, Index fixture) {
    if (fixture < scene.boxes.size()) return collider_of(scene.boxes[fixture]);
    if (fixture < wall_count(scene)) return collider_of(scene.bars[fixture - scene.boxes.size()]);
    return collider_of(scene.pockets[fixture - wall_count(scene)]);
}

inline void list_colliders(const Scene& scene, std::vector<Collider>& colliders) {
    list_fixtures(scene, colliders, [](const auto& fixture) { return collider_of(fixture); });
}

}  // namespace carom
