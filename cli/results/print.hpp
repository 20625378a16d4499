#pragma once

#include <carom/cli/results/case.hpp>

// A summary on the terminal, in the order of these functions.
namespace carom {

/// The tables of each family, and how often each check applied.
void print_counts(const Summary& summary);
void print_failure(const Case& failed);
/// The failed side cases, and what became of the baseline's known findings.
void print_changes(const Summary& summary);
/// The last lines: the verdict, and how to go on if the run stopped early.
std::string verdict_text(const Summary& summary, bool failed);

}  // namespace carom
