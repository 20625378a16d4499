#pragma once

#include <carom/cli/web/film/replay.hpp>
#include <carom/props/search/workers/remote_player.hpp>

namespace carom::web {

/// Seconds. For a run whose findings are already known, and which is only wanted for its film.
inline constexpr double patience_with_a_hang = 0.5;

/// How to record one scene.
struct Take {
    std::size_t size = 0;  ///< The most keys and impacts in the film.
    Skips skip;
    bool rerun = true;
    std::optional<Signature> about;  ///< The kind of finding to put first, if the scene has it.
    std::optional<double> at;        ///< See `Replay`.
    /// Gives up after so many silent seconds, for a scene that is known to hang.
    std::optional<double> patience;
};

/// Films scenes on one engine.
class ReplayRecorder {
  public:
    /// Starts the engine. Throws `InputError` or `RunError` if it doesn't start.
    explicit ReplayRecorder(EngineSpec spec) : player_(std::move(spec)) {}

    [[nodiscard]] const Declaration& declaration() const { return player_.declaration(); }

    /// The scene must be valid and playable. Throws as the constructor does, and `Interrupted`.
    Replay record(const Scene& scene, const Take& take);

  private:
    struct Footage {
        Film film;
        std::vector<Finding> findings;
    };

    Footage shoot(const Scene& scene, const Take& take, double focus);
    void add_sequel(Replay& replay, std::size_t size);
    std::optional<Film> ghost_of(const Replay& replay, std::size_t size);

    RemotePlayer player_;
    std::unique_ptr<ReplayRecorder> exact_;
};

}  // namespace carom::web
