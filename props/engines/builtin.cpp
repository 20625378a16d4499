#include <carom/props/engines/builtin.hpp>

#include <carom/props/engines/mutants.hpp>
#include <carom/props/engines/solver_engines.hpp>

namespace carom {
namespace {

constexpr Features every_scene{Feature::bars,       Feature::pockets, Feature::radii,
                               Feature::masses,     Feature::drag,    Feature::deceleration,
                               Feature::stop_speed, Feature::gravity, Feature::acceleration,
                               Feature::springs,    Feature::any_dt};

}  // namespace

Declaration exact_declaration(std::string_view name) {
    Declaration declaration{.name = std::string(name),
                            .supports = every_scene,
                            .tolerance = {.overlap = 1e-9, .precision = 1e-11}};
    declaration.supports.add(Feature::continuous);
    return declaration;
}

Declaration step_declaration(std::string_view name) {
    return {.name = std::string(name),
            .supports = every_scene,
            .tolerance = {.overlap = 0.25, .precision = 1e-11}};
}

std::unique_ptr<Engine> make_exact_engine() { return std::make_unique<ExactEngine<ExactRules>>("exact"); }
std::unique_ptr<Engine> make_step_engine() { return std::make_unique<StepEngine<StepRules>>("step"); }

std::span<const Mutant> all_mutants() {
    static const std::vector<Mutant> mutants = [] {
        std::vector<Mutant> all(step_mutants().begin(), step_mutants().end());
        all.insert(all.end(), exact_mutants().begin(), exact_mutants().end());
        return all;
    }();
    return mutants;
}

std::unique_ptr<Engine> make_builtin_engine(std::string_view name) {
    if (name == "exact") return make_exact_engine();
    if (name == "step") return make_step_engine();
    for (const Mutant& mutant : all_mutants()) {
        if (name == engine_name_of(mutant.name)) return mutant.make();
    }
    return nullptr;
}

}  // namespace carom
