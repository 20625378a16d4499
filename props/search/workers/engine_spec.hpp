#pragma once

#include <carom/props/engines/engine.hpp>
#include <carom/props/engines/outside/outside.hpp>

#include <functional>
#include <memory>

namespace carom {

/// An engine as the user names it.
struct EngineSpec {
    std::string name = "exact";  ///< The value of `--engine`.
    double timeout = 10;         ///< Seconds for which an outside engine may stay silent.
    /// If set, this makes the engine, and `name` is only a label. For a class of the caller's own.
    std::function<std::unique_ptr<Engine>()> make;
};

/// Starts the engine in this process. Throws `InputError` for a name that means nothing, and `RunError` if
/// the engine won't start. Commands call this only inside a `Worker`.
std::unique_ptr<Engine> make_engine(const EngineSpec& spec, Pulse pulse = nullptr);

/// Whether it is `exact`, `step` or a mutant.
bool is_builtin(const EngineSpec& spec);

/// Whether it is `exec:COMMAND`.
inline bool is_command(const EngineSpec& spec) { return spec.name.starts_with("exec:"); }

/// Whether `--engine` names a program or a file of the user's, and so not the engine itself.
inline bool is_users(std::string_view name) {
    return name.starts_with("exec:") || name.starts_with("plugin:");
}

/// Seconds without a pulse after which a worker that runs this engine counts as hung.
double silence_allowed(const EngineSpec& spec);

struct EngineKind {
    std::string name;
    std::string about;
};

/// Everything that `--engine` takes.
std::vector<EngineKind> engine_kinds();

}  // namespace carom
