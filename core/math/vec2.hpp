#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

namespace carom {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

struct Vec2 {
    double x = 0;
    double y = 0;

    friend constexpr bool operator==(Vec2, Vec2) = default;
};

constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
constexpr Vec2 operator*(double k, Vec2 a) { return {k * a.x, k * a.y}; }
constexpr Vec2 operator/(Vec2 a, double k) { return {a.x / k, a.y / k}; }
constexpr Vec2& operator+=(Vec2& a, Vec2 b) { return a = a + b; }
constexpr Vec2& operator-=(Vec2& a, Vec2 b) { return a = a - b; }

constexpr double square(double x) { return x * x; }
constexpr double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
constexpr double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
constexpr double length_squared(Vec2 a) { return dot(a, a); }
constexpr bool is_zero(Vec2 a) { return a.x == 0 && a.y == 0; }
/// A quarter turn from +x towards +y.
constexpr Vec2 perpendicular(Vec2 a) { return {-a.y, a.x}; }
/// Turns `a` by the angle that the unit vector `by` makes with +x.
constexpr Vec2 rotated(Vec2 a, Vec2 by) { return {a.x * by.x - a.y * by.y, a.x * by.y + a.y * by.x}; }
constexpr Vec2 lower(Vec2 a, Vec2 b) { return {std::min(a.x, b.x), std::min(a.y, b.y)}; }
constexpr Vec2 upper(Vec2 a, Vec2 b) { return {std::max(a.x, b.x), std::max(a.y, b.y)}; }

inline double length(Vec2 a) { return std::sqrt(dot(a, a)); }
/// At least `length`, at most 1.42 times it, and cheaper: for tolerances and bounds.
inline double rough_length(Vec2 a) { return std::abs(a.x) + std::abs(a.y); }
inline bool is_finite(Vec2 a) { return std::isfinite(a.x) && std::isfinite(a.y); }

/// The unit vector along `a`; +x when `a` has no length.
inline Vec2 direction(Vec2 a) {
    const double size = length(a);
    return size > 0 ? a / size : Vec2{1, 0};
}

}  // namespace carom
