#pragma once

#include <carom/core/bounce.hpp>
#include <carom/core/scene/collider.hpp>
#include <carom/core/scene/forces.hpp>
#include <carom/core/step/clock.hpp>

namespace carom {

/// What friction does to a ball in one step.
struct Friction {
    double kept = 1;        ///< The share of its speed that drag leaves.
    double lost = 0;        ///< The speed that deceleration takes.
    double stop_speed = 0;  ///< Zero for a ball that a force acts on.
};

/// The decisions of the step solver. A mutant derives from this and replaces one.
struct StepRules {
    using Clock = FixedClock;

    static constexpr int passes = 6;
    /// In radii: how far past touching a push goes, so that rounding doesn't bring the contact back.
    static constexpr double slop = 1e-4;

    static Vec2 slowed(Vec2 velocity, const Friction& friction) {
        velocity = braked(friction.kept * velocity, friction.lost);
        if (length_squared(velocity) < square(friction.stop_speed)) [[unlikely]] {
            return {};
        }
        return velocity;
    }

    static std::optional<Contact> ball_contact(const Circle& a, const Circle& b) {
        return circle_contact(a, b);
    }

    static std::optional<Contact> wall_contact(const Circle& ball, const Collider& wall) {
        const Circle local{turned_into(wall, ball.centre - wall.origin), ball.radius + wall.radius};
        const auto contact = circle_rect_contact(local, wall.core);
        if (!contact) return std::nullopt;
        return Contact{rotated(contact->normal, wall.axis), contact->depth};
    }

    /// In list order, a ball near the seam of two boxes would bounce off the corner of the wrong one.
    static bool goes_first(const Contact& later_wall, const Contact& earlier_wall) {
        return later_wall.depth > earlier_wall.depth;
    }

    /// How far ball a is pushed along the normal, out of `distance` for the two.
    static double push(double distance, double mass_a, double mass_b) {
        return distance * (mass_b / (mass_a + mass_b));
    }

    static double wall_push(double distance) { return distance; }

    static Rebound bounce_balls(const Body& a, const Body& b, Vec2 normal, double restitution) {
        return elastic_impact(a, b, normal, restitution);
    }

    static Vec2 bounce_off_wall(Vec2 velocity, Vec2 normal, double restitution) {
        return reflect(velocity, normal, restitution);
    }

    /// Walls come last in every pass, so that no step ends with a ball pushed into one.
    template <class Balls, class Walls>
    static bool pass(int /*number*/, Balls&& separate_balls, Walls&& separate_walls) {
        const bool balls_touched = separate_balls();
        return separate_walls() || balls_touched;
    }

    static bool sinks(const BallState& ball, const Pocket& pocket) {
        return length_squared(ball.position - pocket.position) < square(pocket.radius);
    }
};

}  // namespace carom
