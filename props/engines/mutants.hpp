#pragma once

#include <carom/props/engines/builtin.hpp>

namespace carom {

std::span<const Mutant> step_mutants();
std::span<const Mutant> spoilt_mutants();
std::span<const Mutant> allowance_mutants();
std::span<const Mutant> exact_mutants();

inline std::string engine_name_of(std::string_view mutant) { return "mutant:" + std::string(mutant); }

/// `Rules` names and describes its own mistake.
template <template <class> class SolverEngine, class Rules>
constexpr Mutant mutant_of(std::string_view solver) {
    return {Rules::name, solver, Rules::mistake, Rules::caught_by, []() -> std::unique_ptr<Engine> {
                return std::make_unique<SolverEngine<Rules>>(engine_name_of(Rules::name));
            }};
}

}  // namespace carom
