#include <carom/props/engines/builtin.hpp>
#include <carom/props/files/text.hpp>
#include <carom/props/model/errors.hpp>
#include <carom/props/search/workers/engine_spec.hpp>

#include <fmt/format.h>

namespace carom {

std::vector<EngineKind> engine_kinds() {
    std::vector<EngineKind> kinds{
        {"exact", "The event-driven solver, which finds each impact in closed form (the default)"},
        {"step", "The fixed-step solver, built as most games build theirs"},
        {"exec:COMMAND", "Your engine in any language, over lines of JSON; carom init writes one"},
        {"plugin:PATH", "Your engine as a shared library; carom init cpp writes one"},
    };
    for (const BundledEngine& engine : bundled_engines) {
        kinds.push_back(
            {std::string(engine.name), fmt::format("{}, as a plugin{}", engine.library,
                                                   bundled_plugin(engine) ? "" : " (not in this build)")});
    }
    for (const Mutant& mutant : all_mutants()) {
        kinds.push_back({fmt::format("mutant:{}", mutant.name), std::string(mutant.mistake)});
    }
    return kinds;
}

std::unique_ptr<Engine> make_engine(const EngineSpec& spec, Pulse pulse) {
    if (spec.make) return spec.make();
    if (auto engine = make_builtin_engine(spec.name)) return engine;
    if (auto engine = make_outside_engine(spec.name, spec.timeout, pulse)) return engine;

    const std::vector<EngineKind> kinds = engine_kinds();
    std::vector<std::string_view> names;
    for (const EngineKind& kind : kinds) {
        if (kind.name.starts_with("mutant:") == spec.name.starts_with("mutant:")) names.push_back(kind.name);
    }
    throw InputError(fmt::format("unknown engine \"{}\"; {}", spec.name, suggestion(spec.name, names)));
}

bool is_builtin(const EngineSpec& spec) {
    return spec.name == "exact" || spec.name == "step" || spec.name.starts_with("mutant:");
}

double silence_allowed(const EngineSpec& spec) {
    // The built-in solvers count their events and a command is timed by its adapter. Both tell a hang
    // better than we can, so this is only a last resort for them.
    if (is_builtin(spec)) return std::max(spec.timeout, 300.0);
    return is_command(spec) ? 5 * spec.timeout + 30 : spec.timeout;
}

}  // namespace carom
