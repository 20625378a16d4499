#pragma once

#include <carom/core/broadphase/surroundings.hpp>
#include <carom/core/exact/limits.hpp>
#include <carom/core/exact/lookahead.hpp>
#include <carom/core/scene/collider.hpp>

#include <cassert>

namespace carom::exact {

/// All that a search for impacts reads of a ball: one cache line.
struct alignas(64) Disk {
    Path path;
    double radius = 0;
};

/// The impacts that a ball has had within one step, or within one pile-up.
struct Crowding {
    double until = -infinity;  ///< The `s` at which the count starts again.
    double travel = 0;         ///< Scene units, since the count began.
    double jam = -infinity;    ///< The `s` at which its latest jam began.
    std::uint32_t hits = 0;
};

struct alignas(64) Detail {
    double mass = 1;
    double end = infinity;  ///< The `s` at which its leg ends if nothing is hit.
    [[no_unique_address]] Crowding crowding;
    Index leg = 0;  ///< Its open leg in the log.
    std::uint64_t changed_at =
        0;  ///< `World::legs` when its leg began, to tell an event aimed at an old one.
    Lookahead lookahead;
    std::uint16_t hits_in_step = 0;  ///< Counted only up to `jam_hits`.
    bool stops = false;              ///< At `end` its velocity is zero.
    bool forced = false;
    bool sunk = false;
    bool held = false;  ///< A jam is carrying part of its acceleration.
};

static_assert(sizeof(Detail) == 64);

/// The state that predicting and resolving events share. Times are values of `s`.
struct World {
    /// `rate` is the fastest, per second, at which anything in it swings or decays.
    void load(const Scene& loaded, double rate);

    [[nodiscard]] Vec2 position(Index ball) const { return position_at(disks[ball].path, now); }
    [[nodiscard]] Vec2 velocity(Index ball) const { return velocity_at(disks[ball].path, now); }

    /// With now as its time zero. `Straight` is a promise that the world is.
    template <bool Straight>
    [[nodiscard, gnu::always_inline]] Path path_from_now(Index ball) const {
        const Path& path = disks[ball].path;
        if (Straight) return {path.start + (now - path.from) * path.velocity, path.velocity};
        return {position(ball), velocity(ball), path.acceleration};
    }

    [[nodiscard]] Box box_of(Index ball) const {
        return swept_by<true>({position(ball)}, 0, disks[ball].radius);
    }

    /// How much `s` one of the solver's own steps takes now.
    [[nodiscard]] double step() const { return own_step * base.pace_at(now); }

    /// How far a gap at this ball may be from zero and still be a touch.
    [[nodiscard]] double skin_of(Index ball, double other_radius) const {
        const Disk& disk = disks[ball];
        return skin_depth(std::min(disk.radius, other_radius),
                          rough_length(disk.path.start) + now * rough_length(velocity(ball)));
    }

    /// Ends the ball's leg now, and starts the next with this velocity. `Flight::plan` then completes it.
    [[gnu::always_inline]] void redirect(Index ball, Vec2 new_velocity) {
        Path& path = disks[ball].path;
        Detail& detail = details[ball];
        const Vec2 here = position_at(path, now);
        assert(now >= path.from && (!detail.sunk || is_zero(new_velocity)));
        detail.crowding.travel += rough_length(here - path.start);
        moving += int(!is_zero(new_velocity)) - int(!is_zero(path.velocity));
        path = {here, new_velocity, {}, now};
        detail.changed_at = ++legs;
        if (log == nullptr) return;
        log->legs[detail.leg].to = now;
        detail.leg = Index(log->legs.size());
        log->legs.push_back({path, now, ball, detail.sunk});
    }

    void accelerate(Index ball, Vec2 acceleration) {
        disks[ball].path.acceleration = acceleration;
        if (log != nullptr) log->legs[details[ball].leg].acceleration = acceleration;
    }

    /// Moves every path's start to now, and calls now zero. Legs in drag time must then be planned again.
    void restart_time(double seconds);

    const Scene* scene = nullptr;
    bool forced = false;   ///< Gravity, thrust or a spring acts somewhere.
    bool straight = true;  ///< No force and no deceleration: every path is a line.
    TimeBase base;
    double now = 0;      ///< The time of the latest event.
    double horizon = 0;  ///< At this `s`, time restarts.
    /// Seconds: the time by which hops, heaps and jams are told. It is the scene's step, or a fraction of it
    /// over which forces stay about steady, as those rules assume.
    double own_step = 0;
    double creep = 0;  ///< See `noise_speed`.
    double least_radius = 0;
    std::int64_t moving = 0;  ///< Balls whose legs start with a velocity.
    std::uint64_t legs = 0;   ///< How many have begun.
    Collisions collisions;
    std::vector<Disk> disks;
    std::vector<Detail> details;
    std::vector<Collider> colliders;
    Index walls = 0;  ///< The shapes after these are pockets.
    Surroundings surroundings;
    Motion* log = nullptr;
};

}  // namespace carom::exact
