#pragma once

#include <carom/props/checks/facts.hpp>
#include <carom/props/checks/frame_allowances.hpp>

// `sticking` promises that a ball leaves what it hit, and isn't pulled back once it is leaving. It can't see
// into resting contact, or a pile-up; in a crowd, `impact` sees the lost rebound.
namespace carom {

inline void check_sticking(Verdict& verdict, const LoneImpact& impact) {
    const double closing = -dot(impact.before, impact.normal);
    const double rebound = dot(impact.after, impact.normal);
    if (verdict.exceeds(Property::sticking, -closing - rebound, impact.normal_slack)) {
        verdict.fail(
            Breach::pulled, impact.touch,
            "{ball} was pulled towards {other} {when}: their speed of parting went from {0:.4g} to {1:.4g}.",
            -closing, rebound);
    }
    const double due = restitution_of(verdict.scene(), impact.touch.other) * closing;
    if (closing > verdict.tolerance().bounce_threshold + impact.normal_slack &&
        due > 4 * impact.normal_slack && rebound < std::min(due / 8, impact.normal_slack)) {
        verdict.fail(Breach::sticks, impact.touch,
                     "{ball} hit {other} at {0:.4g} {when} and stayed with it; it should leave at {1:.4g}.",
                     closing, due);
    }
}

/// For a pair whose velocities say that they part, or should, while their positions are held together.
inline void check_held(Verdict& verdict, const Touch& touch, int frames) {
    if (verdict.exceeds(Property::sticking, frames, allow::late_frames)) {
        verdict.fail(
            Breach::held, touch,
            "{ball} has been held against {other} for {0} frames {when}, whatever its velocity says.",
            frames);
    }
}

}  // namespace carom
