#pragma once

#include <carom/props/search/workers/remote_player.hpp>

#include <functional>

namespace carom {

/// Plays a scene on the engine under test, as `Player::play` or `RemotePlayer::play` does.
using PlayScene = std::function<Outcome(const Scene&, const PlayOptions&)>;

/// Effort is counted and never timed, so that the result doesn't depend on the machine.
struct ShrinkOptions {
    Skips skip;
    std::optional<double> max_speed;  ///< Replaces the engine's.
    int plays = 2000;                 ///< A long or crowded scene counts as several.
    int hangs = 32;                   ///< The most plays that may end in `hang`.
    bool keeps_kind = false;  ///< The property must go on failing in the same way, at the same kind of thing.
};

/// Each hang of an outside engine is a wait for its timeout.
inline int hangs_affordable(const EngineSpec& engine) {
    return is_builtin(engine) ? ShrinkOptions{}.hangs : 5;
}

struct Shrunk {
    Scene scene;
    Finding finding;  ///< What `scene` shows.
    int plays = 0;
};

/// The simplest scene found that plainly fails the same property. It is valid, asks no more of the engine
/// than its declaration or the first scene did, and holds on whichever built-in solver of the engine's kind
/// the first scene held on. A failed `expectation` is returned as it is, since any other scene has another
/// end.
Shrunk shrink(const Scene& scene, const Finding& finding, const Declaration& engine, const PlayScene& play,
              const ShrinkOptions& options = {});

/// The same, in a worker. If the user interrupts, the result is the best scene so far.
Shrunk shrink(const Scene& scene, const Finding& finding, RemotePlayer& player, ShrinkOptions options = {});

/// The same, for an engine that is safe to run in this process.
Shrunk shrink(const Scene& scene, const Finding& finding, Engine& engine, const ShrinkOptions& options = {});

/// "2 balls and 1 wall".
std::string size_in_words(const Scene& scene);

/// A sentence such as "Shrunk from 9 balls and 7 walls to 1 ball and 1 wall."
std::string describe_shrinking(const Scene& before, const Scene& after);

}  // namespace carom
