#include <carom/props/observe/frame_impacts.hpp>

#include <carom/props/checks/free_flight.hpp>
#include <carom/props/checks/laws.hpp>
#include <carom/props/observe/frame_normal.hpp>

#include <utility>

namespace carom {
namespace {

bool any_member(const FrameScene& frame, const Group& group, bool Move::* holds) {
    return std::ranges::any_of(group.members, [&](Index ball) { return frame.moves[ball].*holds; });
}

/// Engines share a push by mass, or equally, and so keep either that centre of the balls or a point between
/// the two.
Placing centre_of(const FrameScene& frame, const Group& group) {
    Vec2 by_mass, equally;
    double mass = 0, slack = 0;
    for (const Index ball : group.members) {
        const Move& move = frame.moves[ball];
        const Vec2 shift = move.end - move.free_end(frame.dt);
        by_mass += frame.scene->balls[ball].mass * shift;
        equally += shift / double(group.members.size());
        mass += frame.scene->balls[ball].mass;
        slack = std::max(slack, move.shift_slack + move.stop * frame.dt);
    }
    return {{group.members, false},
            length(away_from_segment(by_mass / mass, equally, {})),
            slack + allow::centre_shift(group.stir.travel)};
}

void watch_places(const FrameScene& frame, const Group& group) {
    const double far = allow::group_shift(double(group.members.size()), group.stir.travel, group.stir.push);
    double heaviest = 0;
    for (const Index member : group.members) heaviest = std::max(heaviest, frame.scene->balls[member].mass);
    for (const Index member : group.members) {
        const Move& move = frame.moves[member];
        const double radius = frame.scene->balls[member].radius;
        Departure departure = frame.flight.departure(member, move);
        departure.speed_slack = infinity;
        departure.shift_slack += far + allow::depth(frame.tolerance, radius) + frame.margin(radius, move.end);
        if (!group.lone) {
            departure.shift_slack +=
                allow::squirt(group.stir.travel, heaviest / frame.scene->balls[member].mass);
        }
        check_free_flight(*frame.verdict, departure);
    }
    if (!group.walled && !any_member(frame, group, &Move::sank)) {
        check_centre(*frame.verdict, centre_of(frame, group));
    }
}

void watch_untouched(const FrameScene& frame, const Group& group) {
    const Verdict::Mark known = frame.verdict->findings();
    for (const Index member : group.members) {
        check_free_flight(*frame.verdict, frame.flight.departure(member, frame.moves[member]));
    }
    if (frame.verdict->findings() == known || group.members.size() > 1) return;
    const Move& move = frame.moves[group.members.front()];
    bool bounced_early = false;
    frame.for_each_near(group.members.front(), [&](const Touch& touch) {
        const Encounter encounter = frame.encounter(touch);
        const Vec2 away = away_from(encounter.shape, encounter.end);
        const Vec2 shift =
            move.kicked ? move.end_velocity - move.free_velocity : move.end - move.free_end(frame.dt);
        bounced_early |= touch.other.is_wall() &&
                         encounter.depth_at(encounter.free_end) > -encounter.radius / 2 &&
                         dot(direction(away), direction(shift)) > 0.999 && !is_zero(move.end_velocity);
    });
    if (bounced_early) frame.verdict->advise(known, "has a skin on its walls", "tolerance.skin");
}

void advise_on_overlaps(const FrameScene& frame, const Group& group, const FrameContacts& contacts,
                        Verdict::Mark known) {
    if (frame.verdict->findings() == known || group.stir.old_overlap <= 0) return;
    const auto started_inside = [&](const Touch& touch) { return contacts.started_inside(frame, touch); };
    if (std::ranges::any_of(group.touches, started_inside)) {
        frame.verdict->advise(known, "isn't meant for balls that start overlapping",
                              R"("overlapping_starts": false)");
    }
    const double push_speed = group.stir.old_overlap / frame.dt;
    const auto gained_the_push = [&](Index ball) {
        const Move& move = frame.moves[ball];
        const double gained = length(move.end_velocity) - length(move.free_velocity);
        const double unmoved = length(move.end_velocity - (move.end - move.start) / frame.dt);
        return push_speed / 4 < gained && gained <= 1.001 * push_speed && unmoved < gained / 100;
    };
    if (!frame.tolerance.verlet && std::ranges::any_of(group.members, gained_the_push)) {
        frame.verdict->advise(known, "takes its velocities from its positions", "tolerance.verlet");
    }
}

}  // namespace

void FrameImpacts::start(const FrameScene& frame) {
    groups_.start(frame);
    lone_.start(frame);
    owed_.clear();
    collisions_ = {};
    first_crowd_ = infinity;
    balls_met_ = false;
}

void FrameImpacts::watch(FrameScene& frame, FrameContacts& contacts, FrameEnergy& energy) {
    for (const OwedPush& owed : owed_) {
        if (owed.frame == frame.frame) frame.moves[owed.ball].shift_slack += owed.length;
    }
    owed_.clear();
    FrameGroups::measure_stirs(frame);
    for (const Index ball : frame.disturbed) {
        const Group* const group = groups_.group_of(frame, ball);
        if (group == nullptr) continue;
        const Verdict::Mark known = frame.verdict->findings();
        const Explained explained = group->lone  ? watch_lone(frame, *group, contacts)
                                    : group->met ? watch_crowd(frame, *group)
                                                 : Explained{};
        if (explained.met == Met::nothing) {
            watch_untouched(frame, *group);
            continue;
        }
        advise_on_overlaps(frame, *group, contacts, known);
        watch_places(frame, *group);
        energy.note_contacts(frame, *group, explained.lost);
        balls_met_ = balls_met_ || group->members.size() > 1;
        if (any_member(frame, *group, &Move::kicked)) {
            ++(group->touches.front().other.is_wall() ? collisions_.wall : collisions_.ball);
        }
        const bool one_sank = any_member(frame, *group, &Move::sank);
        for (const Index member : group->members) {
            frame.moves[member].met = explained.met;
            if (one_sank) owed_.push_back({member, frame.frame + 1, allow::late_push(group->stir.push)});
        }
    }
    lone_.note_disturbed(frame);
}

FrameImpacts::Explained FrameImpacts::watch_lone(const FrameScene& frame, const Group& group,
                                                 FrameContacts& contacts) {
    const FrameLone::Result result = lone_.watch(frame, group, contacts);
    if (result == FrameLone::Result::untouched) return {};
    frame.verdict->count_contacts(1, result != FrameLone::Result::no_normal);
    if (result == FrameLone::Result::unfinished) return {Met::one};
    if (result == FrameLone::Result::no_normal) first_crowd_ = std::min(first_crowd_, frame.verdict->time());
    Exchange exchange = exchange_in(frame, group);
    const bool elastic = restitution_of(*frame.scene, group.touches.front().other) == 1;
    // Below its threshold, an engine takes no more than all the energy of closing.
    const double mass = frame.scene->balls[group.members.front()].mass;
    exchange.loss_slack += elastic ? mass / 2 * square(frame.tolerance.bounce_threshold) : infinity;
    check_exchange(*frame.verdict, exchange);
    return {Met::one, elastic ? 0 : -exchange.energy_change - exchange.blur};
}

FrameImpacts::Explained FrameImpacts::watch_crowd(const FrameScene& frame, const Group& group) {
    Verdict& verdict = *frame.verdict;
    first_crowd_ = std::min(first_crowd_, verdict.time());
    Exchange exchange = exchange_in(frame, group);
    const double loss_slack = std::exchange(exchange.loss_slack, infinity);
    const auto braked = [&](Index ball) { return !is_zero(lone_.pending(frame, ball)); };
    const CrowdedImpact seen{.balls = exchange.balls,
                             .loss = -exchange.energy_change,
                             .loss_slack = loss_slack,
                             .follows_braking = std::ranges::any_of(group.members, braked)};
    const bool one_sank = any_member(frame, group, &Move::sank);
    const auto fit = one_sank ? std::nullopt : crowd_.fit(frame, group, seen);
    if (!fit) {
        const auto meet = [&](const Touch& touch) { return free_paths_meet(frame, touch); };
        verdict.count_contacts(std::count_if(group.touches.begin(), group.touches.end(), meet), false);
        check_exchange(verdict, exchange);
        return {!one_sank && crowd_.is_hemmed_in(group.stir.way()) ? Met::jam : Met::crowd};
    }
    const CrowdedImpact& impact = fit->impact;
    verdict.count_contacts(fit->pushing, impact.most_loss < infinity);
    if (fit->due_loss == 0) exchange.loss_slack = impact.loss_slack + impact.most_loss;
    check_exchange(verdict, exchange);
    if (fit->pushing > 0 || impact.misfit > impact.misfit_slack) check_crowded_impact(verdict, impact);
    return {impact.most_loss < infinity ? Met::crowd : Met::jam,
            std::min(impact.loss - exchange.blur, fit->due_loss)};
}

Exchange FrameImpacts::exchange_in(const FrameScene& frame, const Group& group) const {
    const double speed = group.speed;
    Exchange exchange{.balls = {group.members, group.walled}, .momentum_slack = 0};
    double stopping = 0, braking = 0, lift = 0;
    for (const Index ball : group.members) {
        const Move& move = frame.moves[ball];
        const double own_mass = frame.scene->balls[ball].mass;
        // A slow ball may have been hit before the stop rule got to it.
        const Vec2 before = move.stop > 0 && is_zero(move.free_velocity) ? move.velocity : move.free_velocity;
        const double slack = frame.flight.impact_slack(move, speed);
        exchange.momentum_change += own_mass * (move.end_velocity - before);
        exchange.momentum_slack +=
            own_mass * frame.flight.impact_slack(move, allow::speed_in_turn(speed, group.members.size()));
        exchange.energy += own_mass / 2 * length_squared(before);
        if (!move.sank) exchange.energy_change += own_mass / 2 * length_squared(move.end_velocity);
        exchange.blur += allow::energy_error(own_mass, slack, speed);
        exchange.gain_slack +=
            allow::energy_error(own_mass, slack + allow::either_side(move.kick + group.push_speed), speed);
        braking +=
            own_mass / 2 * (length_squared(before - lone_.pending(frame, ball)) - length_squared(before));
        lift += own_mass * length(move.pull) * group.stir.old_overlap;
        stopping += allow::either_side(own_mass * move.stop);
    }
    exchange.energy_change -= exchange.energy;
    exchange.loss_slack = exchange.gain_slack + stopping * speed + lift;
    exchange.gain_slack += std::max(0.0, braking);
    exchange.momentum_slack += group.walled || any_member(frame, group, &Move::sank) ? infinity : stopping;
    return exchange;
}

}  // namespace carom
