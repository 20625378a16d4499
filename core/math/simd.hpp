#pragma once

#include <carom/core/math/box.hpp>

#include <cstddef>

// Two numbers in one vector register, to test two neighbours at once. Every x86-64 and ARM64 has such
// registers, and each lane rounds just as a plain double does, so this changes no bit.
namespace carom {

using Simd = double __attribute__((vector_size(16)));
/// All ones where a comparison held, and zero elsewhere.
using SimdMask = decltype(Simd{} < Simd{});

struct SimdVec2 {
    Simd x;
    Simd y;
};

inline SimdVec2 simd_of(Vec2 first, Vec2 second) {
    return {Simd{first.x, second.x}, Simd{first.y, second.y}};
}
inline SimdVec2 simd_of(Vec2 both) { return simd_of(both, both); }

inline SimdVec2 operator+(SimdVec2 a, SimdVec2 b) { return {a.x + b.x, a.y + b.y}; }
inline SimdVec2 operator-(SimdVec2 a, SimdVec2 b) { return {a.x - b.x, a.y - b.y}; }
inline SimdVec2 operator*(Simd k, SimdVec2 a) { return {k * a.x, k * a.y}; }
inline Simd dot(SimdVec2 a, SimdVec2 b) { return a.x * b.x + a.y * b.y; }
inline Simd rough_length(SimdVec2 a) {
    return Simd{std::abs(a.x[0]), std::abs(a.x[1])} + Simd{std::abs(a.y[0]), std::abs(a.y[1])};
}
inline Simd cross(SimdVec2 a, SimdVec2 b) { return a.x * b.y - a.y * b.x; }

/// `meet` as 1 or 0, with both axes at once and no branch.
inline std::size_t count_meeting(const Box& a, const Box& b) {
    const SimdMask apart =
        (Simd{a.min.x, a.min.y} > Simd{b.max.x, b.max.y}) | (Simd{b.min.x, b.min.y} > Simd{a.max.x, a.max.y});
    return std::size_t(1 + (apart[0] | apart[1]));
}

/// One if `inner` lies within `outer` and doesn't touch its edge, and otherwise zero.
inline std::size_t count_inside(const Box& inner, const Box& outer) {
    const SimdMask inside = (Simd{inner.min.x, inner.min.y} > Simd{outer.min.x, outer.min.y}) &
                            (Simd{inner.max.x, inner.max.y} < Simd{outer.max.x, outer.max.y});
    return std::size_t(inside[0] & inside[1] & 1);
}

}  // namespace carom
