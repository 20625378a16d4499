#pragma once

#include <carom/props/engines/engine.hpp>
#include <carom/props/search/bugs/bug.hpp>

#include <iosfwd>

// For testing an `Engine` of your own in your own test suite:
//
//     const carom::EngineReport report = carom::check_engine(engine);
//     EXPECT_TRUE(report.passed()) << report;
//
// The engine runs in the calling thread, so a debugger can follow it, and its crash is the test's crash.
namespace carom {

struct CheckOptions {
    std::vector<std::string> families;  ///< Empty: every family that suits the engine.
    std::uint64_t first_seed = 1;
    std::uint64_t seeds = 200;        ///< Each is one table in each family.
    std::optional<Scene> table;       ///< Keep its walls, pockets, physics and kinds of ball.
    std::optional<double> max_speed;  ///< Replaces the engine's.
    Skips skip;
    bool check_setup = true;
    bool shrink = true;
    std::vector<std::string> accept;  ///< The ids of bugs that are the game's design.
};

/// The tables of one family that failed one property.
struct EngineFault {
    std::string family;
    std::uint64_t seed = 0;   ///< The lowest.
    std::uint64_t count = 1;  ///< Tables.
    Scene scene;              ///< That seed's table, or the scene of its bug.
    Finding finding;          ///< What `scene` shows.
    std::string bug;          ///< Its id.
};

struct EngineReport {
    std::optional<std::string> setup_mistake;  ///< If there is one, no table was played.
    std::optional<std::string> setup_doubt;    ///< A mismatch that is no reason to stop.
    std::vector<Bug> bugs;                     ///< What to fix first is at the front.
    std::vector<EngineFault> faults;
    std::uint64_t tables = 0;
    PerProperty<std::uint64_t> checked;  ///< How often each check really applied.

    [[nodiscard]] bool passed() const {
        return judges_motion(checked) &&
               std::ranges::none_of(bugs, [](const Bug& bug) { return bug.fails(); });
    }
};

/// Plays seeded tables under every check. Throws `InputError` if the options don't suit the engine.
EngineReport check_engine(Engine& engine, const CheckOptions& options = {});

/// Plays one scene under every check. Throws `InputError` if the engine can't play it.
EngineReport check_scene(Engine& engine, const Scene& scene, Skips skip = {});

/// Each bug, with its scene as the text of a scene file.
std::ostream& operator<<(std::ostream& out, const EngineReport& report);

}  // namespace carom
