#pragma once

#include <carom/core/scene/scene.hpp>

// Geometry of their own, so that the lawful engines owe nothing to carom's solvers or checks.
namespace carom::lawful {

/// A wall as a box or a segment, thickened by a radius.
struct Wall {
    Vec2 from;
    Vec2 to;
    double radius = 0;
    bool is_box = false;
};

inline Vec2 nearest_on(const Wall& wall, Vec2 point) {
    if (wall.is_box) return closest_point({wall.from, wall.to}, point);
    const Vec2 along = wall.to - wall.from;
    if (is_zero(along)) return wall.from;
    return wall.from + std::clamp(dot(point - wall.from, along) / dot(along, along), 0.0, 1.0) * along;
}

/// Whether a move enters a box, or crosses the middle of a bar.
inline bool crosses(const Wall& wall, Vec2 from, Vec2 to) {
    if (wall.is_box) return contains({wall.from, wall.to}, to) && !contains({wall.from, wall.to}, from);
    const auto parts = [](Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
        return cross(b - a, c - a) * cross(b - a, d - a) < 0;
    };
    return parts(wall.from, wall.to, from, to) && parts(from, to, wall.from, wall.to);
}

/// The way out of a wall, and how far its surface is behind a point; less than zero inside.
struct Outside {
    Vec2 normal;
    double distance;
};

inline Outside outside_of(const Wall& wall, Vec2 point) {
    const Vec2 offset = point - nearest_on(wall, point);
    if (!wall.is_box || !is_zero(offset)) return {direction(offset), length(offset) - wall.radius};
    return std::max<Outside>({{{-1, 0}, wall.from.x - point.x - wall.radius},
                              {{1, 0}, point.x - wall.to.x - wall.radius},
                              {{0, -1}, wall.from.y - point.y - wall.radius},
                              {{0, 1}, point.y - wall.to.y - wall.radius}},
                             [](const Outside& a, const Outside& b) { return a.distance < b.distance; });
}

/// Whether a motion closes on something by more than rounding.
inline bool closes(Vec2 offset, Vec2 velocity) { return dot(offset, velocity) < -1e-9 * length(offset); }

/// When a moving point first comes within `reach` of the origin.
inline double time_to_circle(Vec2 offset, Vec2 velocity, double reach) {
    const double b = dot(offset, velocity);
    const double c = dot(offset, offset) - reach * reach;
    const double d = b * b - dot(velocity, velocity) * c;
    return b >= 0 || d <= 0 || !closes(offset, velocity) ? infinity : std::max(0.0, c / (std::sqrt(d) - b));
}

inline double time_to_segment(Vec2 from, Vec2 to, Vec2 point, Vec2 velocity, double reach) {
    const double ends =
        std::min(time_to_circle(point - from, velocity, reach), time_to_circle(point - to, velocity, reach));
    if (from == to) return ends;
    const Vec2 along = direction(to - from);
    const Vec2 normal = cross(along, point - from) > 0 ? perpendicular(along) : -perpendicular(along);
    if (!closes(normal, velocity)) return ends;
    const double time = std::max(0.0, (reach - dot(point - from, normal)) / dot(velocity, normal));
    const double foot = dot(point + time * velocity - from, along);
    return foot >= 0 && foot <= length(to - from) ? time : ends;
}

inline double time_to_wall(const Wall& wall, Vec2 point, Vec2 velocity, double radius) {
    // A wall is convex, so what isn't closing on it now never will.
    if (!closes(point - nearest_on(wall, point), velocity)) return infinity;
    if (!wall.is_box) return time_to_segment(wall.from, wall.to, point, velocity, radius + wall.radius);
    double first = infinity;
    for (const Vec2 end : {wall.from, wall.to}) {
        for (const Vec2 corner : {Vec2{wall.from.x, wall.to.y}, Vec2{wall.to.x, wall.from.y}}) {
            first = std::min(first, time_to_segment(end, corner, point, velocity, radius));
        }
    }
    return first;
}

}  // namespace carom::lawful
