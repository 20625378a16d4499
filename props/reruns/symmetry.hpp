#pragma once

#include <carom/props/reruns/rerun.hpp>

// `symmetry` promises that the scene mirrored, turned, shifted, scaled, renumbered or run backwards gives the
// same motion. It sees only a scene's opening, before a tie or chaos makes two answers lawful.
namespace carom {

void check_symmetry(Verdict& verdict, Rerun& rerun, const Scene& opening);

}  // namespace carom
