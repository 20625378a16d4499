#pragma once

#include <carom/props/search/edit/demands.hpp>
#include <carom/props/search/edit/numbers.hpp>

// RapidCheck and libFuzzer draw raw scenes: scenes with any numbers at all, in which `bounds` asks for a
// table with four walls. One function turns a raw scene into a scene that is fair to an engine.
namespace carom {

/// How far raw scenes may go, where the engine sets no limit.
struct Room {
    Index balls = 8;
    Index parts = 6;            ///< Of each other kind.
    double mass = 100;          ///< Masses lie between this and its inverse.
    double duration = 1;        ///< Seconds.
    double overlap = infinity;  ///< The most of `overlap_load`.
    /// Whether the step is free, and sizes, masses and forces may go orders of magnitude beyond `range_of`.
    /// `duration` then grows with the step.
    bool extreme = false;
};

struct Range {
    double low = 0;
    double high = 0;
};

/// What `realise` holds a number to, unless the room is extreme.
Range range_of(Quantity quantity, const Declaration& engine, const Room& room);

/// A declaration of every feature, for raw scenes that no engine will play.
Declaration engine_without_limits();

/// Where balls and walls are worth putting.
Box field_of(const Declaration& engine);

/// Leaves out what the engine lacks and clamps every number. The result is still a raw scene.
void tame(Scene& scene, const Declaration& engine, Room room);

/// Tames the raw scene, builds its frame, and drops the balls that have no room. The result is valid,
/// playable and within `demands_allowed`; there is none if no ball is left.
std::optional<Scene> realise(Scene raw, const Declaration& engine, const Room& room = {});

/// Adds four boxes along the inside of `bounds`, if there are any.
void build_frame(Scene& scene);

}  // namespace carom
