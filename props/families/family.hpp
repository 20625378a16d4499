#pragma once

#include <carom/props/engines/declaration.hpp>

#include <span>

namespace carom {

/// All that a table depends on besides its family and its seed.
struct Brief {
    Declaration engine;          ///< With `max_speed` replaced, if the user gave one.
    std::optional<Scene> table;  ///< The user's own table, whose walls, physics and kinds of ball are kept.
    std::optional<Box> assumed_bounds;  ///< For a given table that has none, if its walls enclose the balls.
};

/// The table that families must keep, if there is one: the user's, or else the engine's own.
inline const Scene* given_table(const Brief& brief) {
    if (brief.table) return &*brief.table;
    return brief.engine.table ? &*brief.engine.table : nullptr;
}

/// Without `max_speed`, shots suit the size of the given table, unless the engine declares a speed that does.
Brief brief_of(const Declaration& engine, std::optional<Scene> table, std::optional<double> max_speed);

class Dealer;

/// A kind of table, drawn from a seed.
struct Family {
    std::string_view name;
    std::string_view about;
    int version = 1;                ///< Goes up whenever a seed gives another table.
    Features needs;                 ///< It makes no sense without these.
    bool beyond_stepping = false;   ///< On an engine without `continuous`, it runs only when named.
    bool fits_any_table = false;    ///< It can be played on a table that it didn't build.
    bool for_given_tables = false;  ///< On no other does it run unless it is named.
    /// It deals what `extremes` and long scenes already give `exact`, where it runs only when named or on a
    /// given table.
    bool for_frames = false;
    void (*deal)(Dealer&) = nullptr;
};

/// In alphabetical order.
std::span<const Family* const> all_families();
const Family* family_named(std::string_view name);

/// Why the family can't be dealt at all, as a sentence; nothing if it can.
std::optional<std::string> why_unsuited(const Family& family, const Brief& brief);
/// The version of the tables that the family deals for this brief, as summaries and baselines store it.
int version_of(const Family& family, const Brief& brief);

bool runs_by_default(const Family& family, const Brief& brief);

/// The named families or, with none named, all that run by default; in alphabetical order. Throws
/// `InputError` if a named one doesn't suit the engine, or if none does.
std::vector<const Family*> choose_families(std::span<const Family* const> named, const Brief& brief,
                                           std::span<const Family* const> left_out = {});

/// Replaces `scene` with the table, reusing its memory. The scene has no name, and is valid and playable.
void deal_table(const Family& family, std::uint64_t seed, const Brief& brief, Scene& scene);

inline Scene deal_table(const Family& family, std::uint64_t seed, const Brief& brief) {
    Scene scene;
    deal_table(family, seed, brief, scene);
    return scene;
}

}  // namespace carom
