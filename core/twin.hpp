#pragma once

#include <carom/core/box.hpp>

#include <cstddef>

// Two numbers in one vector register, to test two neighbours at once. Every x86-64 and ARM64 has such
// registers, and each lane rounds just as a plain double does, so this changes no bit.
namespace carom {

using Twin = double __attribute__((vector_size(16)));
/// All ones where a comparison held, and zero elsewhere.
using TwinMask = decltype(Twin{} < Twin{});

struct TwinVec2 {
    Twin x;
    Twin y;
};

inline TwinVec2 twin_of(Vec2 first, Vec2 second) {
    return {Twin{first.x, second.x}, Twin{first.y, second.y}};
}
inline TwinVec2 twin_of(Vec2 both) { return twin_of(both, both); }

inline TwinVec2 operator+(TwinVec2 a, TwinVec2 b) { return {a.x + b.x, a.y + b.y}; }
inline TwinVec2 operator-(TwinVec2 a, TwinVec2 b) { return {a.x - b.x, a.y - b.y}; }
inline TwinVec2 operator*(Twin k, TwinVec2 a) { return {k * a.x, k * a.y}; }
inline Twin dot(TwinVec2 a, TwinVec2 b) { return a.x * b.x + a.y * b.y; }
inline Twin rough_length(TwinVec2 a) {
    return Twin{std::abs(a.x[0]), std::abs(a.x[1])} + Twin{std::abs(a.y[0]), std::abs(a.y[1])};
}
inline Twin cross(TwinVec2 a, TwinVec2 b) { return a.x * b.y - a.y * b.x; }

/// `meet` as 1 or 0, with both axes at once and no branch.
inline std::size_t count_meeting(const Box& a, const Box& b) {
    const TwinMask apart =
        (Twin{a.min.x, a.min.y} > Twin{b.max.x, b.max.y}) | (Twin{b.min.x, b.min.y} > Twin{a.max.x, a.max.y});
    return std::size_t(1 + (apart[0] | apart[1]));
}

/// One if `inner` lies within `outer` and doesn't touch its edge, and otherwise zero.
inline std::size_t count_inside(const Box& inner, const Box& outer) {
    const TwinMask inside = (Twin{inner.min.x, inner.min.y} > Twin{outer.min.x, outer.min.y}) &
                            (Twin{inner.max.x, inner.max.y} < Twin{outer.max.x, outer.max.y});
    return std::size_t(inside[0] & inside[1] & 1);
}

}  // namespace carom
