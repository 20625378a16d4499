#pragma once

#include <carom/core/bounce.hpp>
#include <carom/core/exact/contact.hpp>
#include <carom/core/exact/touch_time.hpp>

namespace carom {

/// The decisions of the exact solver. A mutant derives from this and replaces one.
struct ExactRules {
    /// Whether pile-ups, jams and resting contact get their own treatment.
    static constexpr bool cures_collapse = true;
    /// Whether contacts of one instant are solved together.
    static constexpr bool joins_ties = true;

    static double time_to_ball(Vec2 offset, Vec2 velocity, const exact::Reach& reach) {
        return exact::time_to_point(offset, velocity, reach);
    }

    static double time_to_wall(Vec2 position, Vec2 velocity, const Collider& wall,
                               const exact::Reach& reach) {
        return exact::time_to_shape(position, velocity, wall, reach);
    }

    /// Whether a newly found touch replaces the one in hand, which is infinity if there is none.
    static bool comes_first(double found, double in_hand) { return found < in_hand; }

    /// Whether an impact is void because the other ball has changed course since it was predicted.
    static bool is_stale(std::uint64_t predicted_at, std::uint64_t changed_at) {
        return changed_at > predicted_at;
    }

    /// A prediction can come to nothing, by rounding or because the search gave up early.
    static bool is_impact(const exact::Meeting& meeting) {
        return meeting.touches() && -meeting.closing < meeting.lift;
    }

    static Rebound bounce_balls(const Body& a, const Body& b, Vec2 normal, double restitution) {
        return elastic_impact(a, b, normal, restitution);
    }

    static Vec2 bounce_off_wall(Vec2 velocity, Vec2 normal, double restitution) {
        return reflect(velocity, normal, restitution);
    }
};

}  // namespace carom
