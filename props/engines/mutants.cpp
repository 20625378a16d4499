#include <carom/props/engines/mutants.hpp>

namespace carom {

std::span<const Mutant> all_mutants() {
    static const std::vector<Mutant> mutants = [] {
        std::vector<Mutant> all;
        for (const auto some : {step_mutants(), spoilt_mutants(), allowance_mutants(), exact_mutants()}) {
            all.insert(all.end(), some.begin(), some.end());
        }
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
