#pragma once

#include <carom/core/exact/world.hpp>

// Tells, from how often a ball is hit, when the plain law of impact would never get through a step.
namespace carom::exact {

/// In order of severity.
enum class Crowd : std::uint8_t {
    none,
    busy,     ///< Slow impacts must not make it slower still, or a heap would never stop colliding.
    pile_up,  ///< Impacts are elastic, which ends inelastic collapse (Luding and McNamara 1998).
    jam,      ///< Even elastic impacts don't make room, so the balls are stopped against each other.
};

/// In steps: a ball is busy if its previous count of hits ran out less than this long ago.
inline constexpr double busy_time = 4;
/// In steps: two busy balls keep any speed up to what their forces add in this time. A heap then calms down
/// to about one step's worth; colder, it would take proportionally more impacts to carry its weight.
inline constexpr double heap_time = 4;
inline constexpr std::uint32_t pile_up_hits = 16;
/// Under forces, the rule for busy balls nearly always cures collapse, and it lets a heap calm down.
inline constexpr std::uint32_t forced_pile_up_hits = 128;
inline constexpr std::uint32_t repeated_jam_hits = 32;

/// A jam is this many hits beyond `squeeze_hits`; or far fewer, if the contacts prove to be locked.
inline constexpr double jam_hits = 1024;
inline constexpr double locked_jam_hits = 48;

/// A light ball between a heavy one and a wall lawfully takes π√(mass ratio) hits (Galperin 2003).
inline double squeeze_hits(const Scene& scene) {
    double total = 0;
    double lightest = infinity;
    for (const Ball& ball : scene.balls) {
        total += ball.mass;
        lightest = std::min(lightest, ball.mass);
    }
    return 16 * std::sqrt(total / lightest);
}

inline bool in_pile_up(const World& world, Index ball) {
    const Crowding& crowding = world.details[ball].crowding;
    return crowding.hits >= pile_up_hits && world.now < crowding.until;
}

/// How much of a squeeze is worth waiting for. That of a free pair ends, and is waited out; but each further
/// ball in it multiplies the hits, and a force brings it back at once.
inline double squeeze_patience(const World& world) {
    double bystanders = -2;
    for (Index ball = 0; ball < world.disks.size(); ++ball) bystanders += int(in_pile_up(world, ball));
    return std::max(2 * jam_hits, world.forced ? 0 : 0x1p22 / square(std::max(0.0, bystanders)));
}

/// Counts one more impact of the ball.
[[gnu::always_inline]] inline Crowd count_hit(World& world, Index ball, double hits_for_jam) {
    Crowding& crowding = world.details[ball].crowding;
    const double since_jam = world.now - crowding.jam;
    const bool busy = world.now < crowding.until + busy_time * world.step();
    std::uint16_t& lately = world.details[ball].hits_in_step;
    if (world.now >= crowding.until) {
        // Forces can keep a squeeze going for good, so there its count runs on from step to step.
        if (!world.forced || !busy || lately < jam_hits) {
            const Path& path = world.disks[ball].path;
            // The leg that ends here will be added to the travel, and came before the count.
            crowding = {.travel = -rough_length(world.position(ball) - path.start), .jam = crowding.jam};
        }
        crowding.until = world.now + world.step();
        lately = 0;
    }
    ++crowding.hits;
    lately = std::uint16_t(lately + int(lately < jam_hits));
    if (since_jam < world.step() / 2) return Crowd::jam;
    if (crowding.hits < pile_up_hits) return busy ? Crowd::busy : Crowd::none;
    // A bullet in a box is hit often too, but it travels between the hits.
    const double free_path = crowding.travel / crowding.hits / world.disks[ball].radius;
    const double enough = since_jam < 4 * world.step() ? repeated_jam_hits : hits_for_jam;
    if (crowding.hits >= enough && free_path < 1e-3) return Crowd::jam;
    const bool piled = crowding.hits >= (world.forced ? forced_pile_up_hits : pile_up_hits);
    return piled && free_path < 0.05 ? Crowd::pile_up : Crowd::busy;
}

}  // namespace carom::exact
