#pragma once

#include <carom/props/checks/verdict.hpp>

// `expectation` promises that the exact solver ends as the scene's `expect` block says. It doesn't apply to
// an engine that steps, whose end state lawfully differs.
namespace carom {

void check_expectation(Verdict& verdict, const Expectation& expect, const Outcome& outcome);

}  // namespace carom
