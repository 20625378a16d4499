#pragma once

#include <carom/props/model/outcome.hpp>

namespace carom {

/// `Trait::fast` and `Trait::slow`, as shares of the top speed.
inline constexpr double least_fast = 0.4;
inline constexpr double most_slow = 0.02;

inline constexpr Traits frictions{Trait::drag, Trait::deceleration};
inline constexpr Traits forces{Trait::gravity, Trait::thrust, Trait::spring};

/// A constant of the scene, and the value with which the engine's motion is lawful.
struct Measured {
    std::string quantity;  ///< Its key in a scene file. Of a vector, the values are lengths.
    std::string noun;      ///< As a sentence starts with it.
    double declared = 0;
    double seen = 0;
    Traits traits;  ///< What a scene has if the constant counts in it.
};

/// Something that a failure needs.
struct Condition {
    std::string words;
    Traits traits;  ///< What it amounts to, if any do.
};

/// What shrinking one failing scene, and then varying it, showed.
struct Diagnosis {
    Scene scene;
    Finding finding;      ///< What `scene` shows.
    std::string shrunk;   ///< A sentence on what shrinking did; empty if it wasn't tried.
    bool repeats = true;  ///< False if the table held when it was played again.
    Traits needs;
    std::vector<Condition> when;          ///< All but a speed that is among the `needs`.
    std::vector<std::string> regardless;  ///< What was varied, and made no difference.
    /// With `Trait::fast` among the needs, the lowest that failed; with `Trait::slow`, the highest.
    double speed = 0;
    bool at_balls_and_walls = false;  ///< In a bug: lone hits of both kinds go wrong.
    EnumSet<Mechanism> alongside;     ///< Of the findings that the same balls had there by then.
    std::optional<Measured> measured;
    /// The noun of each constant that has a value with which the scene is lawful; nothing if none was tried.
    std::optional<std::vector<std::string>> cures;
};

/// How a bug stands with the gate.
enum class Standing : std::uint8_t { fresh, grown, known, accepted };

inline constexpr std::array<std::string_view, 4> standing_names{"new", "grown", "known", "accepted"};

/// The findings that have one cause.
struct Bug {
    std::string id;
    std::string title;
    std::vector<Property> properties;  ///< That of its scene first.
    /// Exact, unless a table has two bugs. Then that table may count for only the first.
    std::uint64_t tables = 0;
    std::string family;  ///< With `seed`, the table that its scene came from.
    std::uint64_t seed = 0;
    Diagnosis diagnosis;
    std::string file;  ///< Of its scene, once that is saved.
    Standing standing = Standing::fresh;
    bool is_excused = false;  ///< Each of its tables failed the same property in the baseline.
    std::vector<Signature> signatures;

    [[nodiscard]] bool fails() const { return standing < Standing::known; }
};

}  // namespace carom
