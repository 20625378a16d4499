#pragma once

#include <carom/core/math/vec2.hpp>

namespace carom {

/// An axis-aligned rectangle, edges included.
struct Box {
    Vec2 min;
    Vec2 max;

    friend constexpr bool operator==(const Box&, const Box&) = default;
};

constexpr Box box_around(Vec2 a, Vec2 b) { return {lower(a, b), upper(a, b)}; }
constexpr Box joined(const Box& a, const Box& b) { return {lower(a.min, b.min), upper(a.max, b.max)}; }
constexpr Box grown(const Box& box, double by) { return {box.min - Vec2{by, by}, box.max + Vec2{by, by}}; }
constexpr Vec2 centre(const Box& box) { return 0.5 * (box.min + box.max); }
constexpr Vec2 size(const Box& box) { return box.max - box.min; }
constexpr Vec2 closest_point(const Box& box, Vec2 point) { return lower(upper(point, box.min), box.max); }

/// The widest gap between two boxes along an axis; at most zero when they meet.
constexpr double separation(const Box& a, const Box& b) {
    const Vec2 gap = upper(a.min - b.max, b.min - a.max);
    return std::max(gap.x, gap.y);
}

constexpr bool meet(const Box& a, const Box& b) { return separation(a, b) <= 0; }

constexpr bool contains(const Box& box, Vec2 point) {
    return box.min.x <= point.x && point.x <= box.max.x && box.min.y <= point.y && point.y <= box.max.y;
}

constexpr bool contains(const Box& outer, const Box& inner) {
    return contains(outer, inner.min) && contains(outer, inner.max);
}

}  // namespace carom
