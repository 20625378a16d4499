// `expectation` promises that the scene ends as its `expect` block says. An engine that shows frames may be
// off by a frame's travel for each impact, and by what its free choices do to the bounces.
#pragma once

#include <carom/props/reruns/rerun.hpp>

namespace carom {

/// Call it before anything else is played on the run that gave `outcome`.
void check_expectation(Verdict& verdict, Rerun& rerun, const Outcome& outcome);

}  // namespace carom
