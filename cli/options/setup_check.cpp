#include <carom/cli/options/options.hpp>
#include <carom/cli/options/setup_check.hpp>
#include <carom/props/engines/outside/outside.hpp>
#include <carom/props/search/workers/worker.hpp>

#include <fmt/format.h>

namespace carom {

Option no_setup_check_option(bool& target) {
    return flag_option("--no-setup-check", "Go on though the engine's units or geometry look wrong", target);
}

Declaration meet_engine(const EngineSpec& spec, bool check) {
    Worker worker(spec, [&](WorkerContext& context) {
        if (!check || is_builtin(spec)) return;
        if (const auto mistake = check_setup(context.engine)) context.parent.send(*mistake);
    });
    Declaration declared = worker.declaration();
    try {
        if (const auto mistake = worker.receive()) {
            throw RunError(
                fmt::format("The set-up check found a mistake in units or geometry, most likely in "
                            "the adapter of {}:\n  {}\nIf that is the bug, pass --no-setup-check.",
                            declared.name, *mistake));
        }
    } catch (const EngineFailure&) {
        // A plugin that dies here will die in the batch too, where its scene is saved.
    }
    return declared;
}

}  // namespace carom
