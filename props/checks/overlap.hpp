#pragma once

#include <carom/props/checks/facts.hpp>

// `overlap` promises that no ball is in another, or in a wall, beyond the engine's tolerance. In frames a
// ball may be one frame's travel deeper, as long as it then comes out. A pair that started overlapping may
// keep that depth, and is judged beyond it.
namespace carom {

inline void check_overlap(Verdict& verdict, const Approach& approach) {
    if (verdict.exceeds(Property::overlap, approach.depth, approach.allowed)) {
        verdict.fail(Breach::too_deep, approach.touch,
                     "{ball} is {0:.4g} deep in {other} {when}; {1:.3g} is allowed.", approach.depth,
                     approach.allowed);
    }
}

/// For a pair that has been at least this deep for `seconds` without coming out.
inline void check_lasting_overlap(Verdict& verdict, const Approach& approach, double seconds) {
    if (verdict.exceeds(Property::overlap, approach.depth, approach.allowed)) {
        verdict.fail(
            Breach::stays_deep, approach.touch,
            "{ball} is still {0:.4g} deep in {other} {when}, after {1:.2g} s; {2:.3g} is allowed to last.",
            approach.depth, seconds, approach.allowed);
    }
}

}  // namespace carom
