#pragma once

#include <carom/cli/web/film/replay.hpp>
#include <carom/props/search/workers/worker.hpp>

namespace carom::web {

/// Seconds. For a run whose findings are already known, and which is only wanted for its film.
inline constexpr double patience_with_a_hang = 0.5;

/// How to record one scene.
struct Take {
    std::size_t size = 0;  ///< The most keys and impacts in the film.
    Properties skip;
    bool rerun = true;
    std::optional<Property> about;  ///< The finding to put first, if the scene has it.
    std::optional<double> at;       ///< See `Replay`.
    /// Gives up after so many silent seconds, for a scene that is known to hang.
    std::optional<double> patience;
};

/// Films scenes on one engine. The engine runs in a worker and sends each frame at once, so a crash or a
/// hang loses nothing that came before it.
class ReplayRecorder {
  public:
    explicit ReplayRecorder(EngineSpec spec) : spec_(std::move(spec)) {}

    /// Starts the engine. Throws `InputError` or `RunError` if it doesn't start.
    const Declaration& declaration();

    /// The scene must be valid and playable. Throws as `declaration` does, and `Interrupted`.
    Replay record(const Scene& scene, const Take& take);

  private:
    struct Footage {
        Film film;
        std::vector<Finding> findings;
    };

    Footage shoot(const Scene& scene, const Take& take, double focus);
    void add_sequel(Replay& replay, std::size_t size);
    std::optional<Film> ghost_of(const Replay& replay, std::size_t size);

    EngineSpec spec_;
    std::optional<Worker> worker_;
    std::unique_ptr<ReplayRecorder> exact_;
};

}  // namespace carom::web
