#include <carom/props/engines/builtin.hpp>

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
                            .tolerance = {.overlap = 1e-9, .precision = 1e-11},
                            .exact = true};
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

}  // namespace carom
