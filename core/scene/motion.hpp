#pragma once

#include <carom/core/scene/wall.hpp>

// What the exact solver reports: each ball's path as legs, and the impacts between them.
namespace carom {

/// Legs are parabolas in a parameter `s`. With drag alone `s` is drag time, in which every path is
/// straight; otherwise it is seconds. It restarts from zero now and then, so that it keeps its digits.
struct TimeBase {
    double start = 0;  ///< Seconds, at `s` = 0.
    double drag = 0;   ///< Per second; zero when `s` is seconds.

    /// Turns a velocity for each unit of `s` into one for each second.
    [[nodiscard]] constexpr double pace_at(double s) const { return 1 - drag * s; }
    [[nodiscard]] double time_at(double s) const;
    [[nodiscard]] double s_at(double time) const;
};

/// A parabola in `s`.
struct Path {
    Vec2 start;         ///< Scene units, at `s` = `from`.
    Vec2 velocity;      ///< Scene units for each unit of `s`, at `s` = `from`.
    Vec2 acceleration;  ///< Zero unless a force acts.
    double from = 0;
};

constexpr Vec2 position_at(const Path& path, double s) {
    // Always from the start: adding up small moves would let the frame rate into the bits.
    const double since = s - path.from;
    return path.start + since * (path.velocity + since / 2 * path.acceleration);
}

constexpr Vec2 velocity_at(const Path& path, double s) {
    return path.velocity + (s - path.from) * path.acceleration;
}

constexpr bool is_still(const Path& path) { return is_zero(path.velocity) && is_zero(path.acceleration); }

/// A stretch of one ball's path with no impact in it.
struct Leg : Path {
    double to = 0;  ///< The leg holds up to this `s`.
    Index ball = 0;
    bool sunk = false;  ///< The ball is off the table for all of this leg.
};

/// A ball against another body.
struct Touch {
    Index ball = no_index;
    BodyId other;
    friend constexpr bool operator==(const Touch&, const Touch&) = default;
};

/// Contacts that were solved together at one instant. Each ball in them starts one leg.
struct Impact {
    Index first_leg = 0;
    Index legs = 0;
    Index first_touch = 0;
    Index touches = 0;
    bool jam = false;  ///< The balls had no room to bounce, so they were stopped against each other.
};

/// All motion from one value of `s` to a later one.
struct Motion {
    TimeBase base;
    double from = 0;
    double to = 0;
    /// First the leg that each ball is on at `from`, by ball; then the legs that start later, in order.
    std::vector<Leg> legs;
    std::vector<Impact> impacts;  ///< In order.
    std::vector<Touch> touches;
};

/// The state that `leg` gives its ball at `s`, in seconds.
constexpr BallState state_at(const Leg& leg, const TimeBase& base, double s) {
    return {position_at(leg, s), base.pace_at(s) * velocity_at(leg, s), leg.sunk};
}

}  // namespace carom
