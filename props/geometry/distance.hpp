#pragma once

#include <carom/core/scene/motion.hpp>

// The checks' own geometry. It shares nothing with the solvers', or one bug would hide in both.
namespace carom {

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

/// From the wall's surface to `point`; at most zero on or in it.
inline double distance_to_wall(const Scene& scene, Index wall, Vec2 point) {
    const Shape shape = wall_of(scene, wall).shape;
    return length(away_from(shape, point)) - shape.radius;
}

/// The least distance from the rectangle or segment to the chord from `start` to `end`.
double distance_to_chord(const Shape& shape, Vec2 start, Vec2 end);

/// Some time in a path's first `span` at which it is nearer than `distance` to the rectangle or segment.
/// The path starts at time zero, and no nearer than that.
std::optional<double> time_nearer_than(const Shape& shape, const Path& path, double span, double distance);

/// The time of the nearest point that can be reached from `time` without getting further away.
double time_of_nearest(const Shape& shape, const Path& path, double span, double time);

}  // namespace carom
