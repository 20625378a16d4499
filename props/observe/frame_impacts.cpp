#include <carom/props/observe/frame_impacts.hpp>

#include <carom/props/checks/free_flight.hpp>
#include <carom/props/checks/laws.hpp>
#include <carom/props/observe/frame_normal.hpp>

#include <utility>

namespace carom {
namespace {

double range_of(const FrameScene& frame, const Move& move, double reach) {
    return move.disturbed() ? reach * (frame.travel() + frame.push)
                            : allow::frames_ahead * frame.dt * length(move.free_velocity);
}

/// How far a pair's change in relative velocity may be from what its impact did.
double slack_of(const FrameScene& frame, const Touch& touch) {
    const Move& a = frame.moves[touch.ball];
    const Move& b = frame.other_move(touch);
    const double speed = std::max(a.top_speed(), b.top_speed());
    const double stepping = frame.flight.impact_slack(a, speed) +
                            (touch.other.is_wall() ? a.speed_slack : frame.flight.impact_slack(b, speed));
    return stepping + allow::either_side(a.kick + b.kick +
                                         frame.scene->physics.stop_speed * (int(a.stopped) + int(b.stopped)));
}

/// An engine that looks ahead can pass an impulse through a ball to a wall and back, and leave the ball where
/// it was.
void list_walls_ahead(FrameScene& frame, Index ball, std::vector<Touch>& touches) {
    const Move& move = frame.moves[ball];
    const double radius = frame.scene->balls[ball].radius;
    const double way = allow::frames_ahead * frame.travel();
    frame.neighbours.cover(ball, grown(box_around(move.start, move.end), radius + way), radius / 2);
    frame.for_each_near(ball, [&](const Touch& touch) {
        if (touch.other.is_wall() && frame.encounter(touch).depth_at(move.end) > -way) {
            touches.push_back(touch);
        }
    });
}

/// An engine that acts on a contact twice in a frame, as the normal turns, can leave a dead pair sliding
/// along the last normal. Along any other that is a rebound.
double sliding_rebound(const Encounter& encounter, const LoneImpact& impact) {
    const double last = dot(impact.after, direction(away_from(encounter.shape, encounter.end)));
    return std::abs(last) <= impact.normal_slack ? dot(impact.after, impact.normal) : 0;
}

}  // namespace

void FrameImpacts::start(const FrameScene& frame) {
    notes_.assign(frame.scene->balls.size(), {});
    collisions_ = {};
    first_crowd_ = infinity;
    balls_met_ = false;
}

void FrameImpacts::watch(FrameScene& frame, FrameContacts& contacts) {
    widen(frame);
    for (const Index ball : frame.disturbed) {
        if (notes_[ball].judged == frame.frame) continue;
        if (const auto touch = lone_contact(frame, ball)) watch_lone(frame, contacts, *touch);
    }
    for (const Index ball : frame.disturbed) {
        if (notes_[ball].judged != frame.frame) watch_group(frame, ball);
    }
}

void FrameImpacts::widen(FrameScene& frame) const {
    for (const Index ball : frame.disturbed) {
        frame.top_speed = std::max(frame.top_speed, frame.moves[ball].top_speed());
        frame.for_each_near(ball, [&](const Touch& touch) {
            const Encounter encounter = frame.encounter(touch);
            const double depth =
                std::max(encounter.depth_at(encounter.start), encounter.depth_at(encounter.free_end));
            if (depth <= 0) return;
            frame.old_overlap = std::max(frame.old_overlap, encounter.depth_at(encounter.start));
            frame.top_speed = std::max(frame.top_speed, frame.other_move(touch).top_speed());
            // A centre inside a box leaves by a side, which is further than its depth says.
            const double inside = depth >= encounter.reach ? length(encounter.free_end - encounter.start) : 0;
            frame.push = std::max(frame.push, depth + inside);
        });
    }
    for (const Index ball : frame.disturbed) {
        const Move& move = frame.moves[ball];
        const double radius = frame.scene->balls[ball].radius;
        const Box swept =
            joined(box_around(move.start, move.end),
                   box_around(move.start, move.start + allow::frames_ahead * frame.dt * move.free_velocity));
        frame.neighbours.fit(
            ball,
            grown(swept, radius + frame.margin(radius, move.end) + range_of(frame, move, allow::group_reach)),
            radius / 2);
    }
}

void FrameImpacts::list_contacts(const FrameScene& frame, Index ball, double reach,
                                 std::vector<Touch>& touches) const {
    const Move& move = frame.moves[ball];
    frame.for_each_near(ball, [&](const Touch& touch) {
        const Encounter encounter = frame.encounter(touch);
        const double range = range_of(frame, move, reach) + range_of(frame, frame.other_move(touch), reach);
        const double gap = -encounter.depth_at(encounter.end);
        if (gap <= range + frame.margin(encounter.radius, move.end) || free_paths_meet(frame, encounter)) {
            touches.push_back(touch);
        }
    });
}

std::optional<Touch> FrameImpacts::lone_contact(FrameScene& frame, Index ball) {
    flat_.clear();
    list_contacts(frame, ball, allow::lone_reach, flat_);
    if (flat_.empty() || frame.moves[ball].sank) return std::nullopt;
    if (flat_.size() > 1 && !(flat_.front().other.is_wall() && form_one_face(frame, flat_))) {
        return std::nullopt;
    }
    const auto met = std::find_if(flat_.begin(), flat_.end(), [&](const Touch& touch) {
        return free_paths_meet(frame, frame.encounter(touch));
    });
    if (met == flat_.end()) return std::nullopt;
    std::iter_swap(flat_.begin(), met);
    const Touch touch = flat_.front();
    if (touch.other.is_wall()) return touch;
    touches_.clear();
    list_contacts(frame, touch.other.index, allow::lone_reach, touches_);
    if (!frame.moves[touch.other.index].disturbed()) list_walls_ahead(frame, touch.other.index, touches_);
    const bool alone = touches_.size() <= 1 && !frame.moves[touch.other.index].sank &&
                       notes_[touch.other.index].judged != frame.frame;
    return alone ? std::optional(touch) : std::nullopt;
}

Vec2 FrameImpacts::pending(const FrameScene& frame, Index ball) const {
    return notes_[ball].pending_frame + 1 == frame.frame ? notes_[ball].pending : Vec2{};
}

bool FrameImpacts::defer(const FrameScene& frame, const LoneImpact& impact) {
    const Note& first = notes_[impact.touch.ball];
    const int deferrals = first.pending_frame + 1 == frame.frame ? first.deferrals + 1 : 1;
    const bool braked = dot(impact.after - impact.before, impact.normal) > 0;
    if (deferrals > allow::late_frames || !braked ||
        dot(impact.after, impact.normal) >= -impact.normal_slack) {
        return false;
    }
    for (const Index ball : members_) {
        const Move& move = frame.moves[ball];
        notes_[ball] = {frame.frame, pending(frame, ball) + move.end_velocity - move.free_velocity,
                        frame.frame, deferrals};
    }
    return true;
}

void FrameImpacts::watch_lone(const FrameScene& frame, FrameContacts& contacts, const Touch& touch) {
    Verdict& verdict = *frame.verdict;
    members_.assign({touch.ball});
    if (touch.other.is_ball()) members_.push_back(touch.other.index);
    balls_met_ = balls_met_ || touch.other.is_ball();
    const Encounter encounter = frame.encounter(touch);
    for (const Index ball : members_) {
        notes_[ball].judged = frame.frame;
        Departure departure = frame.flight.departure(ball, frame.moves[ball]);
        departure.speed_slack = infinity;
        departure.shift_slack += allow::lone_shift(frame.travel(), frame.push,
                                                   frame.margin(encounter.radius, frame.moves[ball].end));
        check_free_flight(verdict, departure);
    }

    LoneImpact impact{touch,
                      {},
                      encounter.free_velocity - pending(frame, touch.ball),
                      encounter.end_velocity,
                      slack_of(frame, touch)};
    if (touch.other.is_ball()) impact.before += pending(frame, touch.other.index);
    const Vec2 change = impact.after - impact.before;
    const bool kicked = frame.moves[touch.ball].kicked || frame.other_move(touch).kicked;
    if (kicked) ++(touch.other.is_wall() ? collisions_.wall : collisions_.ball);
    if (const auto fitted = fit_normal(frame, flat_, kicked ? change : Vec2{}, impact.slack)) {
        impact.normal = fitted->normal;
        impact.normal_slack = impact.slack + 2 * fitted->turn * length(impact.before);
        impact.slack += fitted->turn * length(change);
        impact.resting =
            std::max(allow::either_side(frame.moves[touch.ball].kick + frame.other_move(touch).kick),
                     sliding_rebound(encounter, impact));
        if (!kicked) {
            // Pushed out while closing, or pulled in while parting: lawful once, as a bounce comes late or
            // early.
            const double parting = dot(impact.after, impact.normal);
            const double pushed = dot(encounter.end - encounter.free_end, impact.normal);
            const bool held = std::abs(parting) > impact.normal_slack && pushed / parting < -frame.dt / 2;
            if (held) check_held(verdict, touch, contacts.count_held(frame, touch));
            return;
        }
        if (defer(frame, impact)) return;
        check_lone_impact(verdict, impact);
    }
    watch_balance(frame, std::span(&touch, 1));
}

void FrameImpacts::gather_group(FrameScene& frame, Index ball) {
    members_.assign({ball});
    notes_[ball].judged = frame.frame;
    touches_.clear();
    for (std::size_t next = 0, listed = 0; next < members_.size(); ++next) {
        list_contacts(frame, members_[next], allow::group_reach, touches_);
        if (!frame.moves[members_[next]].disturbed()) list_walls_ahead(frame, members_[next], touches_);
        for (; listed < touches_.size(); ++listed) {
            const Touch& touch = touches_[listed];
            if (touch.other.is_wall() ||
                std::exchange(notes_[touch.other.index].judged, frame.frame) == frame.frame) {
                continue;
            }
            members_.push_back(touch.other.index);
        }
    }
}

void FrameImpacts::watch_group(FrameScene& frame, Index ball) {
    gather_group(frame, ball);
    const auto met = std::find_if(touches_.begin(), touches_.end(), [&](const Touch& touch) {
        return free_paths_meet(frame, frame.encounter(touch));
    });
    // Nothing can have started it.
    if (met == touches_.end()) {
        for (const Index member : members_) {
            check_free_flight(*frame.verdict, frame.flight.departure(member, frame.moves[member]));
        }
        return;
    }
    first_crowd_ = std::min(first_crowd_, frame.verdict->time());
    balls_met_ = balls_met_ || members_.size() > 1;
    const double far = allow::group_shift(double(members_.size()), frame.travel(), frame.push);
    bool kicked = false;
    for (const Index member : members_) {
        const Move& move = frame.moves[member];
        Departure departure = frame.flight.departure(member, move);
        departure.speed_slack = infinity;
        departure.shift_slack += far + allow::depth(frame.tolerance, frame.scene->balls[member].radius);
        check_free_flight(*frame.verdict, departure);
        kicked = kicked || move.kicked;
    }
    if (kicked) ++(met->other.is_wall() ? collisions_.wall : collisions_.ball);
    watch_balance(frame, touches_);
}

void FrameImpacts::watch_balance(const FrameScene& frame, std::span<const Touch> touches) {
    assert(!members_.empty() && !touches.empty());
    const Physics& physics = frame.scene->physics;
    double speed = 0;
    double mass = 0;
    bool stopped = false;
    bool sank = false;
    for (const Index ball : members_) {
        const Move& move = frame.moves[ball];
        speed = std::max(speed, move.top_speed());
        mass += frame.scene->balls[ball].mass;
        stopped = stopped || move.stopped;
        sank = sank || move.sank;
    }
    const double stopping = stopped ? allow::either_side(mass * physics.stop_speed) : 0;
    Exchange exchange{.balls = members_, .momentum_slack = stopping};
    double braking = 0;
    for (const Index ball : members_) {
        const Move& move = frame.moves[ball];
        const double own_mass = frame.scene->balls[ball].mass;
        // A slow ball may have been hit before the stop rule got to it.
        const Vec2 before = move.stopped && is_zero(move.free_velocity) ? move.velocity : move.free_velocity;
        const double slack = frame.flight.impact_slack(move, speed);
        exchange.momentum_change += own_mass * (move.end_velocity - before);
        exchange.momentum_slack += own_mass * slack;
        exchange.energy += own_mass / 2 * length_squared(before);
        if (!move.sank) exchange.energy_change += own_mass / 2 * length_squared(move.end_velocity);
        exchange.gain_slack += allow::energy_error(own_mass, slack + allow::either_side(move.kick), speed);
        braking += own_mass / 2 * (length_squared(before - pending(frame, ball)) - length_squared(before));
    }
    exchange.energy_change -= exchange.energy;

    std::optional<Index> wall;
    bool may_lose = sank || frame.verdict->tolerance().bounce_threshold > 0;
    for (const Touch& touch : touches) {
        // Between two walls, balls can jam.
        may_lose = may_lose || restitution_of(*frame.scene, touch.other) < 1 ||
                   (touch.other.is_wall() && wall && *wall != touch.other.index);
        if (touch.other.is_wall()) wall = touch.other.index;
    }
    if (wall || sank) exchange.momentum_slack = infinity;
    const bool may_be_braking =
        touches.size() > 1 && std::any_of(touches.begin(), touches.end(), [&](const Touch& touch) {
            const Encounter encounter = frame.encounter(touch);
            return dot(away_from(encounter.shape, encounter.end), encounter.end_velocity) < 0 &&
                   free_paths_meet(frame, encounter);
        });
    if (!may_lose && !may_be_braking) {
        exchange.loss_slack = exchange.gain_slack + stopping * speed;
    }
    exchange.gain_slack += std::max(0.0, braking);
    check_exchange(*frame.verdict, exchange);
}

}  // namespace carom
