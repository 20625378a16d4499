#pragma once

#include <carom/cli/results/case.hpp>

// A summary on the terminal, in the order of these functions.
namespace carom {

/// The tables of each family, and how often each check applied.
void print_counts(const Summary& summary);
void print_bugs(const Summary& summary);
/// The failed side cases, and how the run stands against its baseline.
void print_changes(const Summary& summary);
/// What the verdict rests on: the speed, and all that was left out or let off.
void print_terms(const Summary& summary);
/// One that failed in full, and one that is let off on a line.
void print_case(const Case& result);
/// The last lines: the verdict, and how to go on if the run stopped early.
std::string verdict_text(const Summary& summary, bool failed);

}  // namespace carom
