#pragma once

#include <carom/props/checks/facts.hpp>
#include <carom/props/checks/frame_allowances.hpp>

// `impact` promises that contacts push along their normals, and rebound by the scene's restitution. With
// `momentum` that fixes a lone pair's velocities, so equal masses swap head-on. In a crowd the order is free,
// so there it bounds the energy that the rebounds take.
namespace carom {

inline double sideways_in(const LoneImpact& impact) {
    return std::abs(cross(impact.normal, impact.after - impact.before));
}

/// How far the rebound is from any that the restitution allows.
inline double rebound_error_in(const LoneImpact& impact, double restitution, const Tolerance& tolerance) {
    const double closing = -dot(impact.before, impact.normal);
    const double rebound = dot(impact.after, impact.normal);
    // A pair that was parting already keeps its speed.
    const double due = std::max(restitution * closing, -closing);
    const bool may_not_bounce =
        tolerance.bounce_threshold > 0 && closing < tolerance.bounce_threshold + impact.normal_slack;
    const double least = may_not_bounce ? std::max(0.0, -closing) : due;
    return std::max(least - rebound, rebound - std::max(due, impact.resting));
}

/// Whether it is lawful for that restitution.
inline bool fits(const LoneImpact& impact, double restitution, const Tolerance& tolerance) {
    return sideways_in(impact) <= impact.slack &&
           rebound_error_in(impact, restitution, tolerance) <= impact.normal_slack;
}

inline void check_impact(Verdict& verdict, const LoneImpact& impact) {
    if (verdict.exceeds(Property::impact, sideways_in(impact), impact.slack)) {
        verdict.fail(
            Breach::sideways, impact.touch,
            "{ball} hit {other} {when} and was pushed off the normal: {0:.4g} of a change in velocity of "
            "{1:.4g} is sideways.",
            sideways_in(impact), length(impact.after - impact.before));
    }
    const double restitution = restitution_of(verdict.scene(), impact.touch.other);
    if (verdict.exceeds(Property::impact, rebound_error_in(impact, restitution, verdict.tolerance()),
                        impact.normal_slack)) {
        const double closing = 0 - dot(impact.before, impact.normal);  // Never -0.
        const double rebound = dot(impact.after, impact.normal);
        const double due = std::max(restitution * closing, -closing);
        const Breach breach = rebound > due ? Breach::fast_rebound : Breach::slow_rebound;
        verdict.fail(breach, Culprits(impact.touch).off_by((rebound - due) * impact.normal),
                     closing < 0 && rebound < 0 ? "{ball} was already leaving {other} at {3:.6g} {when}, and "
                                                  "was bounced back into it at {4:.6g}."
                     : closing < 0 ? "{ball} was already leaving {other} at {3:.6g} {when}, and that speed "
                                     "was changed to {1:.6g}."
                     : rebound < 0 ? "{ball} met {other} at {0:.6g} {when} and went on into it at {4:.6g}; "
                                     "it should rebound at {3:.6g}."
                                   : "{ball} met {other} at {0:.6g} {when} and rebounded at {1:.6g}; "
                                     "restitution {2:.4g} gives {3:.6g}.",
                     closing, rebound, restitution, due, -rebound);
    }
}

inline bool fits(const CrowdedImpact& crowd) {
    return crowd.misfit <= crowd.misfit_slack && !crowd.stray &&
           crowd.loss - crowd.most_loss <= crowd.loss_slack;
}

inline void check_crowded_impact(Verdict& verdict, const CrowdedImpact& crowd) {
    if (verdict.exceeds(Property::impact, crowd.misfit, crowd.misfit_slack)) {
        verdict.fail(Breach::crowd_misfit, crowd.balls,
                     "{Who} had several contacts {when}, and no pushes along their normals explain {0:.4g} "
                     "of the change in velocity.",
                     crowd.misfit);
    }
    if (crowd.misfit > crowd.misfit_slack) return;
    if (crowd.stray) return check_impact(verdict, *crowd.stray);
    // A gain is for `energy` to judge.
    if (verdict.exceeds(Property::impact, crowd.loss - crowd.most_loss, crowd.loss_slack)) {
        verdict.fail(Breach::crowd_loss, crowd.balls,
                     "{Who} had several contacts {when}, and lost {0:.6g} of kinetic energy; in any order, "
                     "the restitutions take at most {1:.6g}.",
                     crowd.loss, crowd.most_loss);
    }
}

/// An engine may act across a small gap, but a gap that only the balls' sizes explain is a wrong radius.
inline void check_size(Verdict& verdict, const Touch& touch, const Sizing& sizing) {
    const auto [low, high] = sizing.share;
    if (sizing.share.empty() || !sizing.fixed.empty() || !sizing.scaled.empty()) return;
    if (verdict.exceeds(Property::impact, std::max(low, -high), allow::size_error)) {
        verdict.fail(Breach::wrong_size, touch,
                     "{ball} met {other} {when}. That and each slow impact before it came as if every radius "
                     "were {0:.3g} times what it is.",
                     1 + (low + high) / 2);
    }
}

/// For a pair that overlaps and has gone on closing for too long to be a late bounce.
inline void fail_missing_impact(Verdict& verdict, const Touch& touch, double closing) {
    verdict.fail(Breach::no_bounce, touch,
                 "{ball} is in contact with {other} {when}, closing at {0:.4g}, and doesn't bounce.",
                 closing);
}

/// For a pair that has closed in this many frames in a row, with no impulse.
inline void check_answered(Verdict& verdict, const Touch& touch, double closing, int frames) {
    if (frames > allow::late_frames) fail_missing_impact(verdict, touch, closing);
}

}  // namespace carom
