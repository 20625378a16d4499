#include <carom/cli/options/options.hpp>
#include <carom/cli/options/setup_check.hpp>
#include <carom/cli/output/terminal.hpp>
#include <carom/props/engines/outside/outside.hpp>
#include <carom/props/files/failure_text.hpp>
#include <carom/props/search/workers/archive.hpp>
#include <carom/props/search/workers/worker.hpp>

#include <fmt/format.h>

namespace carom {

Option no_setup_check_option(bool& target) {
    return flag_option("--no-setup-check", "Go on though the engine's units or geometry look wrong", target);
}

Declaration meet_engine(const EngineSpec& spec, bool check) {
    Worker worker(spec, [&](WorkerContext& context) {
        if (!check || is_builtin(spec)) return;
        const auto mistake = check_setup(context.engine);
        context.parent.send(pack(mistake, mistake ? std::nullopt : doubt_setup(context.engine)));
    });
    Declaration declared = worker.declaration();
    try {
        std::optional<std::string> mistake, doubt;
        if (auto message = worker.receive()) unpack_all(std::move(*message), mistake, doubt);
        if (mistake) {
            throw RunError(
                fmt::format("The set-up check found a mismatch in the units or geometry of {}:\n{}\nIf the "
                            "engine is at fault, pass "
                            "--no-setup-check, and the run will shrink and measure the bug.",
                            declared.name, FailureText{.message = *mistake}.details()));
        }
        if (doubt) {
            note(fmt::format("The set-up check found a mismatch in {}, and goes on:\n{}", declared.name,
                             FailureText{.message = *doubt}.details()));
        }
    } catch (const EngineFailure&) {
        // A plugin that dies here will die in the batch too, where its scene is saved.
    }
    return declared;
}

}  // namespace carom
