#pragma once

#include <carom/props/checks/facts.hpp>
#include <carom/props/checks/frame_allowances.hpp>

// `impact` promises that a lone impact pushes along the normal, and rebounds by the scene's restitution. With
// `momentum` that fixes both velocities, so equal masses swap head-on. It can't see impacts that share a
// frame.
namespace carom {

inline void check_impact(Verdict& verdict, const LoneImpact& impact) {
    const double sideways = std::abs(cross(impact.normal, impact.after - impact.before));
    if (verdict.exceeds(Property::impact, sideways, impact.slack)) {
        verdict.fail(
            Property::impact, impact.touch,
            "{ball} hit {other} {when} and was pushed off the normal: {0:.4g} of a change in velocity of "
            "{1:.4g} is sideways.",
            sideways, length(impact.after - impact.before));
    }
    const double closing = -dot(impact.before, impact.normal);
    const double rebound = dot(impact.after, impact.normal);
    const double restitution = restitution_of(verdict.scene(), impact.touch.other);
    // A pair that was parting already keeps its speed.
    const double due = std::max(restitution * closing, -closing);
    const bool may_not_bounce = closing < verdict.tolerance().bounce_threshold + impact.normal_slack &&
                                verdict.tolerance().bounce_threshold > 0;
    const double least = may_not_bounce ? std::max(0.0, -closing) : due;
    const double error = std::max(least - rebound, rebound - std::max(due, impact.resting));
    if (verdict.exceeds(Property::impact, error, impact.normal_slack)) {
        verdict.fail(Property::impact, impact.touch,
                     "{ball} met {other} at {0:.6g} {when} and rebounded at {1:.6g}; restitution {2:.4g} "
                     "gives {3:.6g}.",
                     closing, rebound, restitution, due);
    }
}

/// For a pair that overlaps and has gone on closing for too long to be a late bounce.
inline void fail_missing_impact(Verdict& verdict, const Touch& touch, double closing) {
    verdict.fail(Property::impact, touch,
                 "{ball} is in contact with {other} {when}, closing at {0:.4g}, and doesn't bounce.",
                 closing);
}

/// For a pair that has closed in this many frames in a row, with no impulse.
inline void check_answered(Verdict& verdict, const Touch& touch, double closing, int frames) {
    if (frames > allow::late_frames) fail_missing_impact(verdict, touch, closing);
}

}  // namespace carom
