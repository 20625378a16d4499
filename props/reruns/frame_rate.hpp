#pragma once

#include <carom/props/reruns/rerun.hpp>

// `frame-rate` promises that an engine with `any_dt` gives the same result at other frame times: the same
// bits if it has legs. In frames it can't see past a scene's opening, where chaos would excuse any
// difference.
namespace carom {

void check_frame_rate(Verdict& verdict, Rerun& rerun, const Outcome& first,
                      const std::optional<Scene>& opening);

}  // namespace carom
