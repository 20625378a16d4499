#pragma once

#include <carom/props/search/shrink/shrink.hpp>

namespace carom {

/// The kind of scene that RapidCheck generates for a law.
enum class Setting : std::uint8_t {
    close_pair,    ///< Two balls and some boxes, near each other or overlapping.
    equal_pair,    ///< Two equal elastic balls that will meet head-on.
    heavy_target,  ///< A ball that will hit a heavier one at rest, head-on.
    parting_pair,  ///< Two balls that touch or overlap, and move apart.
    open_space,    ///< Balls with no walls, friction or forces.
    closed_table,  ///< Balls clear of each other among walls, with no forces or shots.
    anything,      ///< All that the engine supports.
    any_file,      ///< Every field that a scene file has.
};

/// The engine that the laws are tried on.
struct Bench {
    Declaration engine;
    PlayScene play;
    Skips skip;
};

/// A RapidCheck property.
struct Law {
    std::string_view name;
    std::string_view about;
    Setting setting;
    /// The check that says the same of a single move; none for a law of every check, or of no check.
    std::optional<Property> property;
    std::function<std::optional<Finding>(const Scene&, const Bench&)> breach;
};

/// The laws of the bounce functions, then of whole engines, then of scene files.
const std::vector<Law>& all_laws();

constexpr bool plays_the_engine(Setting setting) {
    return setting != Setting::close_pair && setting != Setting::any_file;
}

/// Why the law can't be tried on this engine, as a sentence; nothing if it can.
std::optional<std::string> why_untried(const Law& law, const Bench& bench);

struct Counterexample {
    Scene scene;  ///< As RapidCheck shrank it.
    Finding finding;
};

struct LawResult {
    int cases = 0;  ///< That held.
    std::optional<Counterexample> counterexample;
};

/// Runs RapidCheck. The same seed gives the same cases. Not for two threads at once.
LawResult try_law(const Law& law, const Bench& bench, std::uint64_t seed, int cases);

}  // namespace carom
