#include <carom/props/engines/mutants.hpp>

#include <carom/props/engines/solver_engines.hpp>

namespace carom {
namespace {

struct OutOfOrder : ExactRules {
    static constexpr auto name = "out-of-order";
    static constexpr auto mistake = "Takes the first impact that it finds, not the earliest";
    static constexpr Properties caught_by{Property::overlap, Property::tunnelling};

    static bool comes_first(double /*found*/, double in_hand) { return in_hand == infinity; }
};

struct StaleEvent : ExactRules {
    static constexpr auto name = "stale-event";
    static constexpr auto mistake = "Carries out an impact that an earlier hit has cancelled";
    static constexpr Properties caught_by{Property::free_flight};

    static bool is_stale(std::uint64_t /*predicted_at*/, std::uint64_t /*changed_at*/) { return false; }
    static bool is_impact(const exact::Meeting& meeting) {
        return meeting.closing > meeting.noise || ExactRules::is_impact(meeting);
    }
};

struct OverlapIsNoHit : ExactRules {
    static constexpr auto name = "overlap-is-no-hit";
    static constexpr auto mistake = "Ignores an impact whose time rounds to below zero";
    static constexpr Properties caught_by{Property::overlap, Property::tunnelling};

    static double time_to_ball(Vec2 offset, Vec2 velocity, const exact::Reach& reach) {
        return length_squared(offset) < square(reach.distance)
                   ? infinity
                   : exact::time_to_point(offset, velocity, reach);
    }
};

struct NoCollapseCure : ExactRules {
    static constexpr auto name = "no-collapse-cure";
    static constexpr auto mistake = "Has no cure for infinitely many impacts in a finite time";
    static constexpr Properties caught_by{Property::hang};

    static constexpr bool cures_collapse = false;
};

struct MissesGrazes : ExactRules {
    static constexpr auto name = "misses-grazes";
    static constexpr auto mistake = "Takes a small discriminant for a miss";
    static constexpr Properties caught_by{Property::overlap, Property::tunnelling};

    static double time_to_ball(Vec2 offset, Vec2 velocity, const exact::Reach& reach) {
        return exact::time_to_point(offset, velocity, {reach.distance, 1e-6 * reach.distance, reach.noise});
    }
};

struct NoWallEnds : ExactRules {
    static constexpr auto name = "no-wall-ends";
    static constexpr auto mistake = "Tests a wall's faces but not its corners or ends";
    static constexpr Properties caught_by{Property::overlap, Property::tunnelling};

    static double time_to_wall(Vec2 position, Vec2 velocity, const Collider& wall,
                               const exact::Reach& reach) {
        const double time = exact::time_to_shape(position, velocity, wall, reach);
        if (time == infinity) return time;
        const Vec2 local = turned_into(wall, position + time * velocity - wall.origin);
        const Vec2 beyond = local - closest_point(wall.core, local);
        return beyond.x != 0 && beyond.y != 0 ? infinity : time;
    }
};

template <class... Rules>
constexpr std::array exact_mutants_of{mutant_of<ExactEngine, Rules>("exact")...};

}  // namespace

std::span<const Mutant> exact_mutants() {
    return exact_mutants_of<OutOfOrder, StaleEvent, OverlapIsNoHit, NoCollapseCure, MissesGrazes, NoWallEnds>;
}

}  // namespace carom
