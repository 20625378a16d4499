#pragma once

#include <carom/props/search/workers/worker.hpp>

namespace carom {

/// Plays one scene at a time in a worker process, so that the engine may crash, hang or keep globals.
class RemotePlayer {
  public:
    /// Starts the engine. Throws `InputError` or `RunError` if it doesn't start.
    explicit RemotePlayer(EngineSpec spec);

    [[nodiscard]] const EngineSpec& spec() const { return spec_; }
    [[nodiscard]] const Declaration& declaration() const { return declaration_; }

    /// A dead or silent worker gives a `crash` or `hang` finding with no end state, and is replaced. The
    /// scene must be valid and playable. `patience` replaces the seconds of silence that the engine is
    /// allowed. Throws `Interrupted`.
    Outcome play(const Scene& scene, const PlayOptions& options = {}, std::optional<double> patience = {});

    /// Gives the next scene a new process, with no trace of the earlier ones.
    void restart() { worker_.reset(); }

  private:
    Worker& worker();

    EngineSpec spec_;
    std::optional<Worker> worker_;
    Declaration declaration_;
};

}  // namespace carom
