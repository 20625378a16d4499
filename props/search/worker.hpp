#pragma once

#include <carom/props/errors.hpp>
#include <carom/props/play.hpp>
#include <carom/props/search/engine_spec.hpp>
#include <carom/props/search/process.hpp>

#include <functional>

namespace carom {

/// What a worker's job has to hand, inside the worker's process.
class Station {
  public:
    Station(Engine& engine, Parent& parent) : engine_(engine), referee_(engine), parent_(parent) {}

    /// `Referee::play`, with the pulse that keeps the worker from counting as hung.
    const Outcome& play(const Scene& scene, PlayOptions options = {}) {
        options.pulse = &parent_.vitals().pulse;
        return referee_.play(scene, options);
    }

    Engine& engine() { return engine_; }
    /// Messages from and to the `Worker`. `wire.hpp` packs scenes and outcomes.
    Parent& parent() { return parent_; }

  private:
    Engine& engine_;
    Referee referee_;
    Parent& parent_;
};

/// A forked process that starts its own engine and runs a job on it. The job may capture anything by
/// reference, since it sees a copy of this process. Destroying the worker ends it.
///
///     Worker worker(spec, [&](Station& station) { station.parent().send(pack(station.play(scene))); });
///     while (const auto message = worker.receive()) use(unpack<Outcome>(*message));
class Worker {
  public:
    using Job = std::function<void(Station&)>;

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
Outcome outcome_of(const EngineFailure& failure, Properties skip = {});

}  // namespace carom
