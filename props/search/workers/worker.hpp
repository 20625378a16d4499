#pragma once

#include <carom/props/model/errors.hpp>
#include <carom/props/play.hpp>
#include <carom/props/process/process.hpp>
#include <carom/props/search/workers/engine_spec.hpp>

#include <functional>

namespace carom {

/// What a worker's job has to hand, inside the worker's process.
struct WorkerContext {
    /// `Player::play`, with the pulse that keeps the worker from counting as hung.
    const Outcome& play(const Scene& scene, PlayOptions options = {}) {
        options.pulse = &parent.vitals().pulse;
        return player.play(scene, options);
    }

    Engine& engine;
    Parent& parent;  ///< Messages from and to the `Worker`. `archive.hpp` packs outcomes.
    Player player{engine};
};

/// A forked process that starts its own engine and runs a job on it. The job may capture anything by
/// reference, since it sees a copy of this process. Destroying the worker ends it.
class Worker {
  public:
    using Job = std::function<void(WorkerContext&)>;

    Worker(const EngineSpec& spec, const Job& job);

    /// Waits for the engine to start. Throws `InputError` or `RunError` if it doesn't.
    const Declaration& declaration();

    /// Waits for the job's next message; nothing once the job has returned. Throws `EngineFailure` if the
    /// process died or fell silent, `Interrupted`, and any `InputError` or `RunError` that the job threw.
    std::optional<std::string> receive();

    void send(std::string_view message) { process_.send(message); }
    Process& process() { return process_; }

  private:
    EngineSpec spec_;
    Process process_;
    std::optional<Declaration> declaration_;
};

/// The outcome of a scene that killed or hung its worker. It has no end state.
Outcome outcome_of(const EngineFailure& failure, Skips skip = {});

}  // namespace carom
