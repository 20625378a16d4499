// What tells one finding from another, beyond its property.
#pragma once

#include <carom/props/model/property.hpp>

#include <compare>

namespace carom {

/// The way in which a property failed. Of two that come of one cause, the earlier here says more about it.
enum class Breach : std::uint8_t {
    crashes,
    hangs,
    not_finite,
    wrong_size,
    drifts,
    stops,
    kicked,
    sinks,
    returns,
    passes_through,
    no_bounce,
    too_deep,
    momentum,
    sideways,
    pulled,
    sticks,
    slow_rebound,
    fast_rebound,
    gains_energy,
    loses_energy,
    held,
    overshoots,
    uneven_push,
    jumps,
    crowd_misfit,
    crowd_loss,
    stays_deep,
    creeps_up,
    hops,
    never_rests,
    escapes,
    unrepeatable,
    frame_rate,
    asymmetric,
    unexpected,
};

/// The part of an engine that a breach points to.
enum class Mechanism : std::uint8_t {
    process,
    numbers,
    flight,
    sinking,
    detection,
    exchange,
    direction,
    rebound,
    push,
    crowd,
    /// From here on, the fault may lie anywhere before the moment at which it shows.
    aftermath,
};

struct BreachInfo {
    std::string_view name;
    Property property;
    Mechanism mechanism;
    /// For a title, after "Balls". {} is what they meet.
    std::string_view words;
};

/// In the order of `Breach`.
inline constexpr std::array<BreachInfo, 35> all_breaches{{
    {"crashes", Property::crash, Mechanism::process, ""},
    {"hangs", Property::hang, Mechanism::process, ""},
    {"not-finite", Property::finite, Mechanism::numbers,
     "get a position or velocity that is NaN or infinite"},
    {"wrong-size", Property::impact, Mechanism::detection, "meet things as if they had another size"},
    {"drifts", Property::free_flight, Mechanism::flight, "have the wrong velocity in free flight"},
    {"stops", Property::free_flight, Mechanism::flight, "stand still when they should move"},
    {"kicked", Property::free_flight, Mechanism::flight, "change velocity with nothing touching them"},
    {"sinks", Property::free_flight, Mechanism::sinking, "sink outside the pockets"},
    {"returns", Property::free_flight, Mechanism::sinking, "come back after they have sunk"},
    {"passes-through", Property::tunnelling, Mechanism::detection, "go through {}"},
    {"no-bounce", Property::impact, Mechanism::detection, "don't bounce off {}"},
    {"too-deep", Property::overlap, Mechanism::detection, "get too deep into {}"},
    {"momentum", Property::momentum, Mechanism::exchange, "don't keep their momentum"},
    {"sideways", Property::impact, Mechanism::direction, "bounce off {} at the wrong angle"},
    {"pulled", Property::sticking, Mechanism::rebound, "are pulled back as they leave {}"},
    {"sticks", Property::sticking, Mechanism::rebound, "stick to {}"},
    {"slow-rebound", Property::impact, Mechanism::rebound, "leave {} too slowly"},
    {"fast-rebound", Property::impact, Mechanism::rebound, "leave {} too fast"},
    {"gains-energy", Property::energy, Mechanism::rebound, "gain energy when they hit {}"},
    {"loses-energy", Property::energy, Mechanism::rebound, "lose energy in elastic hits on {}"},
    {"held", Property::sticking, Mechanism::rebound, "are held against {}"},
    {"overshoots", Property::free_flight, Mechanism::push, "are pushed too far out of {}"},
    {"uneven-push", Property::momentum, Mechanism::push, "are pushed apart in the wrong shares"},
    {"jumps", Property::free_flight, Mechanism::flight, "don't move as their velocity says"},
    {"crowd-misfit", Property::impact, Mechanism::crowd, "go the wrong way after several contacts at once"},
    {"crowd-loss", Property::impact, Mechanism::crowd, "lose too much speed in several contacts at once"},
    {"stays-deep", Property::overlap, Mechanism::aftermath, "aren't pushed out of {}"},
    {"creeps-up", Property::energy, Mechanism::aftermath, "keep gaining energy"},
    {"hops", Property::settling, Mechanism::aftermath, "hop for ever"},
    {"never-rests", Property::settling, Mechanism::aftermath, "don't come to rest"},
    {"escapes", Property::escape, Mechanism::aftermath, "leave the table"},
    {"unrepeatable", Property::determinism, Mechanism::aftermath, "move differently each time"},
    {"frame-rate", Property::frame_rate, Mechanism::aftermath, "move differently at another frame rate"},
    {"asymmetric", Property::symmetry, Mechanism::aftermath,
     "move differently in a scene that is equivalent"},
    {"unexpected", Property::expectation, Mechanism::aftermath, "don't end as the scene expects"},
}};

constexpr const BreachInfo& info_of(Breach breach) { return all_breaches[std::size_t(breach)]; }

/// What the balls of a finding met.
enum class Site : std::uint8_t { wall, ball, pocket, crowd, nothing };

inline constexpr std::array<std::string_view, 5> site_names{"wall", "ball", "pocket", "crowd", "nothing"};

/// A circumstance that a failure may need.
enum class Trait : std::uint8_t {
    wall,
    walls,  ///< Two or more.
    box,
    bar,
    corner,  ///< Of a box, or the end of a bar.
    pair,
    crowd,  ///< Three balls or more.
    many,
    pocket,
    sunk,
    drag,
    deceleration,
    stop_speed,
    gravity,
    thrust,
    spring,
    damping,
    masses,
    radii,
    inelastic,
    overlap,  ///< At the start.
    shot,
    fast,
    slow,
    far,
    long_step,
    late,     ///< After very many frames.
    jostled,  ///< On a spring, and within reach of another ball.
};

inline constexpr std::array<std::string_view, 28> trait_names{
    "wall",   "walls",  "box",     "bar",    "corner",       "pair",       "crowd",
    "many",   "pocket", "sunk",    "drag",   "deceleration", "stop-speed", "gravity",
    "thrust", "spring", "damping", "masses", "radii",        "inelastic",  "overlap",
    "shot",   "fast",   "slow",    "far",    "long-step",    "late",       "jostled"};

using Traits = EnumSet<Trait>;

/// All that is cheap to know about a finding.
struct Signature {
    Breach breach = Breach::crashes;
    Site site = Site::nothing;
    Traits traits;

    [[nodiscard]] constexpr bool is_like(const Signature& other) const {
        return breach == other.breach && site == other.site;
    }
    friend constexpr auto operator<=>(const Signature&, const Signature&) = default;
};

/// For a finding of which only the property is known.
constexpr Signature usual_signature(Property property) {
    using enum Breach;
    for (const Breach breach :
         {not_finite, momentum, gains_energy, too_deep, escapes, passes_through, sticks, sideways, drifts,
          never_rests, unrepeatable, frame_rate, asymmetric, unexpected, hangs}) {
        if (info_of(breach).property == property) return {breach};
    }
    return {crashes};
}

}  // namespace carom
