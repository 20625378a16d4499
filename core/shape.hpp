#pragma once

#include <carom/core/fixture_tree.hpp>

namespace carom {

/// A box, a bar or a pocket as one shape: a rectangle, turned and rounded.
struct Shape {
    Box extent;  ///< In the scene's axes, rounding included.
    Vec2 origin;
    Vec2 axis{1, 0};  ///< Unit length: where the core's x points.
    Box core;         ///< In the shape's own axes. A bar's has no height, and a pocket's is a point.
    double radius = 0;
};

constexpr Vec2 turned_into(const Shape& shape, Vec2 vector) {
    return {dot(vector, shape.axis), cross(shape.axis, vector)};
}

/// From the core's closest point to `point`; zero inside the core.
constexpr Vec2 offset_from(const Shape& shape, Vec2 point) {
    const Vec2 local = turned_into(shape, point - shape.origin);
    return rotated(local - closest_point(shape.core, local), shape.axis);
}

constexpr Shape shape_of(const Box& box) { return {.extent = box, .core = box}; }

inline Shape shape_of(const Bar& bar) {
    const Vec2 along = bar.to - bar.from;
    return {extent_of(bar), bar.from, direction(along), {{0, 0}, {length(along), 0}}, bar.radius};
}

constexpr Shape shape_of(const Pocket& pocket) {
    return {.extent = extent_of(pocket), .origin = pocket.position, .radius = pocket.radius};
}

inline Shape shape_of(const Scene& scene, Index fixture) {
    if (fixture < scene.boxes.size()) return shape_of(scene.boxes[fixture]);
    if (fixture < wall_count(scene)) return shape_of(scene.bars[fixture - scene.boxes.size()]);
    return shape_of(scene.pockets[fixture - wall_count(scene)]);
}

inline void list_shapes(const Scene& scene, std::vector<Shape>& shapes) {
    list_fixtures(scene, shapes, [](const auto& fixture) { return shape_of(fixture); });
}

}  // namespace carom
