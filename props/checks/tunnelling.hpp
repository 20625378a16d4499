#pragma once

#include <carom/props/checks/facts.hpp>
#include <carom/props/checks/frame_allowances.hpp>

// `tunnelling` promises that no ball passes through a wall or a ball, or over a pocket. In frames it lets a
// ball clip an edge within the engine's tolerance, and can't follow one that bounces several times in a
// frame.
namespace carom {

/// `passage` is the deepest point of a path that went in on one side and on towards the other.
inline void check_tunnelling(Verdict& verdict, const Approach& passage, double travel_per_step) {
    if (!verdict.exceeds(Property::tunnelling, passage.depth, passage.allowed)) return;
    verdict.fail(
        Breach::passes_through, passage.touch,
        passage.touch.other.is_pocket()
            ? "{ball} went {1:.3g} deep over {other} without sinking {when}, moving {0:.3g} units a step."
            : "{ball} went through {other} {when}, moving {0:.3g} units a step; its path cut {1:.3g} deep.",
        travel_per_step, passage.depth);
}

/// For a ball that has stayed inside a pocket's edge for this many frames in a row.
inline void check_sunk(Verdict& verdict, const Approach& approach, int frames) {
    if (verdict.exceeds(Property::tunnelling, frames, allow::late_frames)) {
        verdict.fail(
            Breach::passes_through, approach.touch,
            "{ball} has been over {other} for {0} frames {when}, {1:.3g} inside its edge, and doesn't sink.",
            frames, approach.depth);
    }
}

inline void fail_to_sink(Verdict& verdict, const Touch& touch) {
    verdict.fail(Breach::passes_through, touch, "{ball} lies over {other} {when}, and doesn't sink.");
}

}  // namespace carom
