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

inline Shape shape_of(const Scene& scene, Index fixture) {
    const Box extent = fixture_extent(scene, fixture);
    if (fixture < scene.boxes.size()) return {.extent = extent, .core = extent};
    if (fixture < wall_count(scene)) {
        const Bar& bar = scene.bars[fixture - scene.boxes.size()];
        const Vec2 along = bar.to - bar.from;
        return {extent, bar.from, direction(along), {{0, 0}, {length(along), 0}}, bar.radius};
    }
    const Pocket& pocket = scene.pockets[fixture - wall_count(scene)];
    return {.extent = extent, .origin = pocket.position, .radius = pocket.radius};
}

inline void list_shapes(const Scene& scene, std::vector<Shape>& shapes) {
    shapes.resize(fixture_count(scene));
    for (Index fixture = 0; fixture < shapes.size(); ++fixture) shapes[fixture] = shape_of(scene, fixture);
}

}  // namespace carom
