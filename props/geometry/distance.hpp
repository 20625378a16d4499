#pragma once

#include <carom/core/scene/motion.hpp>

// The observers' own geometry. It shares nothing with the solvers', or one bug would hide in both.
namespace carom {

/// A rectangle, or all points within `radius` of a segment. A ball or a pocket is a segment of no length.
struct Shape {
    Vec2 from;  ///< A rectangle's lowest corner.
    Vec2 to;
    double radius = 0;
    bool rectangle = false;
};

inline Shape shape_of(const Scene& scene, Index fixture) {
    if (fixture < scene.boxes.size()) return {scene.boxes[fixture].min, scene.boxes[fixture].max, 0, true};
    if (fixture < wall_count(scene)) {
        const Bar& bar = scene.bars[fixture - scene.boxes.size()];
        return {bar.from, bar.to, bar.radius};
    }
    const Pocket& pocket = scene.pockets[fixture - wall_count(scene)];
    return {pocket.position, pocket.position, pocket.radius};
}

/// From the nearest point of the segment to `point`.
inline Vec2 away_from_segment(Vec2 from, Vec2 to, Vec2 point) {
    const Vec2 along = to - from;
    const Vec2 offset = point - from;
    const double ahead = dot(offset, along);
    if (ahead <= 0) return offset;
    if (ahead >= length_squared(along)) return point - to;
    return cross(along, offset) / length_squared(along) * perpendicular(along);
}

/// From the nearest point of the rectangle or segment to `point`; zero on or in it.
inline Vec2 away_from(const Shape& shape, Vec2 point) {
    if (shape.rectangle) return upper(point - shape.to, {}) + lower(point - shape.from, {});
    return away_from_segment(shape.from, shape.to, point);
}

/// The least distance from the rectangle or segment to the chord from `start` to `end`.
double distance_to_chord(const Shape& shape, Vec2 start, Vec2 end);

/// Some time in a path's first `span` at which it is nearer than `distance` to the rectangle or segment.
/// The path starts at time zero, and no nearer than that.
std::optional<double> time_nearer_than(const Shape& shape, const Path& path, double span, double distance);

/// The time of the nearest point that can be reached from `time` without getting further away.
double time_of_nearest(const Shape& shape, const Path& path, double span, double time);

}  // namespace carom
