#pragma once

#include <carom/props/engines/engine.hpp>
#include <carom/props/model/property.hpp>

#include <memory>
#include <span>

namespace carom {

std::unique_ptr<Engine> make_exact_engine();
std::unique_ptr<Engine> make_step_engine();

/// A built-in solver with one rule replaced by a mistake that people really make.
struct Mutant {
    std::string_view name;
    std::string_view solver;  ///< "exact" or "step".
    std::string_view mistake;
    Properties caught_by;  ///< The properties that fit the mistake.
    std::unique_ptr<Engine> (*make)();
};

std::span<const Mutant> all_mutants();

/// The engine called `exact`, `step` or `mutant:NAME`; null for any other name.
std::unique_ptr<Engine> make_builtin_engine(std::string_view name);

}  // namespace carom
