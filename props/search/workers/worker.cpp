#include <carom/props/search/workers/archive.hpp>
#include <carom/props/search/workers/worker.hpp>

#include <fmt/format.h>

namespace carom {
namespace {

/// A short `--timeout` is meant for frames, and loading a library on a busy machine takes longer.
constexpr double seconds_to_start = 10;

}  // namespace

Worker::Worker(const EngineSpec& spec, const Job& job)
    : spec_(spec), process_(std::max(silence_allowed(spec), seconds_to_start), [&](Parent& parent) {
          const std::unique_ptr<Engine> engine = make_engine(spec, &parent.vitals().pulse);
          parent.send(pack(engine->declaration()));
          WorkerContext context{*engine, parent};
          job(context);
      }) {}

const Declaration& Worker::declaration() {
    try {
        if (!declaration_) declaration_ = unpack<Declaration>(process_.receive().value());
        process_.set_patience(silence_allowed(spec_));
        return *declaration_;
    } catch (const EngineFailure& failure) {
        throw RunError(fmt::format("{} would not start. {}{}{}", spec_.name, failure.what(),
                                   failure.log.empty() ? "" : " Its log ends:\n", failure.log));
    }
}

std::optional<std::string> Worker::receive() {
    declaration();
    return process_.receive();
}

Outcome outcome_of(const EngineFailure& failure, Skips skip) {
    Outcome outcome;
    if (skip.has(failure.property)) return outcome;
    outcome.findings.push_back({.property = failure.property, .message = failure.what(), .log = failure.log});
    outcome.checked[failure.property] = 1;
    return outcome;
}

}  // namespace carom
