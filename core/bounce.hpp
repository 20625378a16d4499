#pragma once

#include <carom/core/math/box.hpp>

#include <optional>

// Two functions find a contact, and two turn its normal into velocities. None moves a ball.
namespace carom {

struct Circle {
    Vec2 centre;
    double radius = 0;
};

struct Contact {
    Vec2 normal;       ///< Unit length, pointing at the first shape.
    double depth = 0;  ///< Scene units.
};

struct Body {
    Vec2 velocity;
    double mass = 1;  ///< May be infinite.
};

struct Rebound {
    Vec2 a;  ///< The first body's new velocity.
    Vec2 b;
};

/// Touching is no contact. Circles with one centre get the normal (1, 0).
inline std::optional<Contact> circle_contact(const Circle& a, const Circle& b) {
    const Vec2 offset = a.centre - b.centre;
    const double reach = a.radius + b.radius;
    if (length_squared(offset) >= square(reach)) return std::nullopt;
    const double depth = reach - length(offset);
    if (!(depth > 0)) return std::nullopt;
    return Contact{direction(offset), depth};
}

/// Touching is no contact. A centre in the box leaves by the nearest side; ties go to -x, +x, -y, +y.
inline std::optional<Contact> circle_rect_contact(const Circle& circle, const Box& box) {
    if (!contains(box, circle.centre)) return circle_contact(circle, {closest_point(box, circle.centre), 0});
    const Vec2 low = circle.centre - box.min;
    const Vec2 high = box.max - circle.centre;
    Contact exit{{-1, 0}, low.x};
    for (const Contact side : {Contact{{1, 0}, high.x}, Contact{{0, -1}, low.y}, Contact{{0, 1}, high.y}}) {
        if (side.depth < exit.depth) exit = side;
    }
    return Contact{exit.normal, circle.radius + exit.depth};
}

/// A bounce off a fixed surface. A velocity that already leaves it is unchanged.
constexpr Vec2 reflect(Vec2 velocity, Vec2 normal, double restitution = 1) {
    const double approach = dot(velocity, normal);
    return approach >= 0 ? velocity : velocity - (1 + restitution) * approach * normal;
}

/// An impact along `normal`, which points from b to a. Parting bodies are unchanged.
constexpr Rebound elastic_impact(const Body& a, const Body& b, Vec2 normal, double restitution = 1) {
    const double approach = dot(a.velocity - b.velocity, normal);
    const double give = 1 / a.mass + 1 / b.mass;
    if (approach >= 0 || give == 0) return {a.velocity, b.velocity};
    const double impulse = -(1 + restitution) * approach / give;
    return {a.velocity + impulse / a.mass * normal, b.velocity - impulse / b.mass * normal};
}

}  // namespace carom
