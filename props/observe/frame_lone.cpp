#include <carom/props/observe/frame_lone.hpp>

#include <carom/props/checks/free_flight.hpp>
#include <carom/props/checks/laws.hpp>
#include <carom/props/observe/frame_normal.hpp>

namespace carom {
namespace {

/// How far a pair's change in relative velocity may be from what its impact did.
double slack_of(const FrameScene& frame, const Touch& touch) {
    const Move& a = frame.moves[touch.ball];
    const Move& b = frame.other_move(touch);
    const double speed = std::max(a.top_speed(), b.top_speed());
    return frame.flight.impact_slack(a, speed) +
           (touch.other.is_wall() ? a.speed_slack : frame.flight.impact_slack(b, speed)) +
           allow::either_side(a.stop + b.stop);
}

/// What a second bounce along the last normal leaves can be a livelier rebound along any other.
double sliding_rebound(const FrameScene& frame, const Encounter& encounter, const LoneImpact& impact,
                       double range) {
    const double last = dot(impact.after, direction(away_from(encounter.shape, encounter.end)));
    const double most = allow::second_bounce(restitution_of(*frame.scene, impact.touch.other), range,
                                             cross(impact.normal, impact.before));
    return -impact.normal_slack <= last && last <= impact.normal_slack + most
               ? dot(impact.after, impact.normal)
               : 0;
}

/// The pair may have moved for any share of the frame at its old velocity and at its new, and been pushed
/// apart.
Placing placing_of(const FrameScene& frame, const Encounter& encounter, const LoneImpact& impact,
                   double range) {
    const auto along_normal = [&](Vec2 way) {
        return Vec2{dot(way, impact.normal), cross(impact.normal, way)};
    };
    Box lawful = box_around({}, along_normal(frame.dt * impact.after));
    for (const Vec2 way : {encounter.free_end - encounter.start, frame.dt * encounter.free_velocity}) {
        lawful = joined(lawful, box_around({}, along_normal(way)));
    }
    // A graze can end deeper than it closed along this normal.
    const double depth = std::max(
        frame.stir_of(encounter.touch).old_overlap,
        encounter.depth_at(encounter.free_end) + along_normal(encounter.free_end - encounter.start).x);
    lawful.max.x = allow::lone_shift(std::max(lawful.max.x, -lawful.min.x) / frame.dt, depth,
                                     frame.margin(encounter), frame.dt);
    const Vec2 moved = along_normal(encounter.end - encounter.start);
    const Touch& touch = encounter.touch;
    const Move& a = frame.moves[touch.ball];
    const Move& b = frame.other_move(touch);
    const double stagger = std::max(allow::stagger(a.free_velocity, b.free_velocity, frame.dt),
                                    allow::stagger(a.end_velocity, b.end_velocity, frame.dt));
    return {touch, length(moved - closest_point(lawful, moved)),
            a.shift_slack + b.shift_slack + stagger + frame.dt * impact.normal_slack + range * lawful.max.x};
}

/// Names the declaration, if there is one, under which the impact would have been lawful or never dealt.
void advise(Verdict& verdict, Verdict::Mark known, const LoneImpact& impact) {
    const Physics& physics = verdict.scene().physics;
    const double other = impact.touch.other.is_wall() ? physics.ball_restitution : physics.wall_restitution;
    const auto fits_with = [&](double restitution) { return fits(impact, restitution, verdict.tolerance()); };
    if (fits_with(1)) verdict.advise(known, "is always elastic", R"("restitution": 1)");
    if (fits_with(0)) {
        verdict.advise(known, "never bounces, or not slowly",
                       R"("restitution": 0 or tolerance.bounce_threshold)");
    }
    if (fits_with(other) && 0 < other && other < 1) {
        verdict.advise(known, "has one restitution for balls and walls", R"("one_restitution": true)");
    }
}

}  // namespace

bool FrameLone::defer(const FrameScene& frame, const Group& group, const LoneImpact& impact) {
    const Note& first = notes_[impact.touch.ball];
    const int deferrals = first.frame + 1 == frame.frame ? first.deferrals + 1 : 1;
    const bool braked = dot(impact.after - impact.before, impact.normal) > 0;
    if (deferrals > allow::late_frames || !braked ||
        dot(impact.after, impact.normal) >= -impact.normal_slack) {
        return false;
    }
    for (const Index ball : group.members) {
        const Move& move = frame.moves[ball];
        notes_[ball] = {pending(frame, ball) + move.end_velocity - move.free_velocity, frame.frame, deferrals,
                        group.members.front() + group.members.back() - ball};
    }
    return true;
}

void FrameLone::watch_size(const FrameScene& frame, const Group& group, const Encounter& encounter) {
    constexpr int run_up = allow::late_frames + 2;
    const double travel = group.speed * frame.dt;
    const auto flew_in = [&](Index ball) { return disturbed_in_[ball] + run_up < frame.frame; };
    if (travel > encounter.radius / 64 || frame.flight.has_forces() ||
        frame.verdict->since_shot() <= run_up * frame.dt || !std::ranges::all_of(group.members, flew_in)) {
        return;
    }
    const double gap = -encounter.depth_at(encounter.start);
    const double way = double(group.members.size()) * travel;
    const double rounding =
        frame.grain + frame.tolerance.precision * rough_length(frame.moves[encounter.touch.ball].end);
    const Span gaps{gap - (1 + allow::frames_ahead) * way - frame.skin(encounter) - rounding,
                    gap + allow::late_frames * way + rounding};
    sizing_.share.narrow(gaps, encounter.reach - encounter.shape.radius);
    sizing_.fixed.narrow(gaps);
    sizing_.scaled.narrow(gaps, encounter.radius);
    check_size(*frame.verdict, encounter.touch, sizing_);
}

FrameLone::Result FrameLone::watch(const FrameScene& frame, const Group& group, FrameContacts& contacts) {
    Verdict& verdict = *frame.verdict;
    const Touch& touch = group.touches.front();
    const Encounter encounter = frame.encounter(touch);
    const Move& move = frame.moves[touch.ball];
    const Move& other = frame.other_move(touch);
    const bool kicked = move.kicked || other.kicked;
    const Vec2 braking =
        pending(frame, touch.ball) - (touch.other.is_ball() ? pending(frame, touch.other.index) : Vec2{});
    const Vec2 change = encounter.end_velocity - encounter.free_velocity + braking;
    const double slack = slack_of(frame, touch);
    const auto fitted = fit_normal(frame, group.touches, kicked ? change : Vec2{}, slack);
    const auto [normal, turn, range] =
        fitted.value_or(FittedNormal{direction(away_from(encounter.shape, encounter.start))});
    const double resting =
        allow::either_side(move.kick + other.kick +
                           (range > allow::same_normal || group.stir.old_overlap > 0 ? group.push_speed : 0));
    LoneImpact impact{touch, normal, encounter.free_velocity - braking, encounter.end_velocity,
                      slack + turn * length(change)};
    impact.normal_slack =
        slack + resting + 2 * turn * length(impact.before) + paid_lift_in(frame, group, impact);
    impact.slack +=
        std::min(std::abs(cross(normal, braking)),
                 length(braking) * allow::stale_normal(impact.before, frame.dt) / encounter.reach);
    // Its velocity is a chord, whose ends have other normals.
    if (frame.tolerance.verlet) impact.slack += range * length(change);
    if (frame.tolerance.verlet) impact.normal_slack += range * length(impact.before);
    impact.resting = std::max(resting, sliding_rebound(frame, encounter, impact, range));
    if (fitted) check_placing(verdict, placing_of(frame, encounter, impact, range));
    if (!kicked) {
        // Pushed out while closing, or pulled in while parting: lawful once, as a bounce comes late or early.
        const double parting = dot(impact.after, normal);
        const double pushed = dot(encounter.end - encounter.free_end, normal);
        const bool held = std::abs(parting) > impact.normal_slack && pushed / parting < -frame.dt / 2;
        if (held) check_held(verdict, touch, contacts.count_held(frame, touch));
        return Result::unfinished;
    }
    if (!fitted) return Result::no_normal;
    if (defer(frame, group, impact)) return Result::unfinished;
    if (fits(impact, restitution_of(*frame.scene, touch.other), frame.tolerance)) {
        check_lone_impact(verdict, impact);
        watch_size(frame, group, encounter);
        return Result::bounced;
    }
    // Blame the simplest cause: a ball that never reached the other, or only slid along it, didn't hit it.
    const bool slides =
        std::max(std::abs(dot(impact.before, normal)), std::abs(dot(impact.after, normal))) <= slack;
    const bool only_drifts =
        encounter.depth_at(encounter.free_end) < 0 && length(change) < length(impact.before) / 16;
    if (slides || only_drifts || !free_paths_meet(frame, encounter, frame.skin(encounter) + frame.grain)) {
        return Result::untouched;
    }
    const Verdict::Mark known = verdict.findings();
    check_lone_impact(verdict, impact);
    advise(verdict, known, impact);
    return Result::bounced;
}

}  // namespace carom
