#pragma once

#include <carom/core/scene/scene.hpp>
#include <carom/props/model/enum_set.hpp>
#include <carom/props/model/tolerance.hpp>

#include <array>
#include <map>
#include <string_view>

namespace carom {

/// What an engine can do beyond equal balls, boxes and restitutions.
enum class Feature : std::uint8_t {
    bars,
    pockets,
    radii,
    masses,
    drag,
    deceleration,
    stop_speed,
    gravity,
    acceleration,
    springs,
    any_dt,      ///< Its result doesn't depend on frame times.
    continuous,  ///< It finds impacts inside a step.
};

/// In the order of `Feature`.
inline constexpr std::array<std::string_view, 12> feature_names{
    "bars",       "pockets", "radii",        "masses",  "drag",   "deceleration",
    "stop_speed", "gravity", "acceleration", "springs", "any_dt", "continuous"};

using Features = EnumSet<Feature>;

std::vector<std::string_view> names_of(Features features);

/// The speed of the game's hardest shot, in scene units per second.
inline constexpr double default_max_speed = 1050;

/// The restitutions that an engine can take.
struct RestitutionRange {
    double least = 0;
    double most = 1;
    bool shared = false;  ///< Walls have that of the balls.

    /// Changes the restitutions to the nearest that it takes.
    void fit(Physics& physics) const {
        physics.ball_restitution = std::clamp(physics.ball_restitution, least, most);
        physics.wall_restitution =
            shared ? physics.ball_restitution : std::clamp(physics.wall_restitution, least, most);
    }
    friend bool operator==(const RestitutionRange&, const RestitutionRange&) = default;
};

/// What an engine says of itself. The defaults suit an ordinary stepping engine.
struct Declaration {
    std::string name;
    Features supports;
    double max_speed = default_max_speed;  ///< The fastest shot that it is meant for.
    std::optional<double> step;            ///< Seconds, if it has only one step.
    Tolerance tolerance;
    std::optional<Scene> table;  ///< A game's one built-in table: its walls, balls and physics.
    /// The most balls that it loads. A game with a `table` and no figure here takes as many as the table has.
    std::optional<Index> max_balls;
    /// It reports legs, so its step sets no limit to what can be seen. Frames can't show a ball that starts,
    /// bounces and stops within one of them.
    bool exact = false;
    RestitutionRange restitution;
    bool overlapping_starts = true;  ///< It takes balls that start inside each other or a wall.

    friend bool operator==(const Declaration&, const Declaration&) = default;
};

/// Why no check could hold an engine to this declaration, as "KEY: CAUSE"; nothing if they can.
std::optional<std::string> why_absurd(const Declaration& engine);

inline constexpr std::array<std::string_view, 8> quirk_keys{
    "restitution",    "one_restitution",       "overlapping_starts",   "tolerance.pocket",
    "tolerance.skin", "tolerance.sleep_speed", "tolerance.sleep_time", "tolerance.verlet"};

/// What it declares that an ordinary engine doesn't: the greeting's keys, and their values as JSON.
std::map<std::string, std::string> quirks_of(const Declaration& engine);

/// Seconds in each of the engine's frames of the scene.
inline double step_of(const Scene& scene, const Declaration& engine) {
    return engine.step.value_or(scene.physics.step);
}

/// The features that an engine needs to load `scene`.
Features features_of(const Scene& scene);

/// Why the engine can't play `scene`, as a sentence; nothing if it can.
std::optional<std::string> why_unplayable(const Scene& scene, const Declaration& engine);

}  // namespace carom
