#include <carom/props/observe/leg_observer.hpp>

#include <carom/props/checks/finite.hpp>
#include <carom/props/checks/free_flight.hpp>
#include <carom/props/checks/laws.hpp>
#include <carom/props/checks/tunnelling.hpp>

#include <utility>

namespace carom {

void LegObserver::start(Verdict& verdict) {
    verdict_ = &verdict;
    scene_ = &verdict.scene();
    sweep_.start(verdict);
    verdict.state_of = [this](Index ball) {
        return entering_.empty() ? state_at(sweep_.leg_of(ball), verdict_->base, verdict_->s)
                                 : entering_[ball];
    };
    forces_.load(*scene_);
    curved_ = forces_.acts_anywhere() || scene_->physics.deceleration > 0;
    heat_.assign(scene_->balls.size(), {});
    last_s_ = 0;
    last_pace_ = 1;
    unrest_ = unrest_now_ = {};
    unrest_until_ = 0;
    first_crowd_ = infinity;
}

void LegObserver::watch(const Motion& motion, std::span<BallState> balls) {
    motion_ = &motion;
    verdict_->base = motion.base;
    if (motion.from != last_s_) {
        // `s` has started again from zero.
        for (Heat& heat : heat_) {
            heat = {heat.hits, (heat.s - last_s_) / last_pace_, (heat.jam - last_s_) / last_pace_};
        }
        unrest_until_ -= last_s_;
    }
    const std::span legs(motion.legs);
    assert(legs.size() >= balls.size() && motion.from <= motion.to);
    double bend = 0;
    for (const Leg& leg : legs) {
        verdict_->s = leg.from;
        if (!check_finite(*verdict_, leg.ball, leg.start, leg.velocity + leg.acceleration)) return;
        bend += rough_length(leg.acceleration);
    }
    sweep_.open(motion, bend == 0);
    entering_ = balls;
    for (const Leg& leg : legs.first(balls.size())) carry_over(leg, balls[leg.ball]);
    entering_ = {};
    for (const Leg& leg : legs.first(balls.size())) {
        look_ahead(leg);
        // A still ball is met from the side of those that move.
        if (curved_ || !is_zero(leg.velocity)) inspect(leg, motion.from);
    }
    auto impact = motion.impacts.begin();

    for (std::size_t next = balls.size(); next < legs.size();) {
        if (!sprung_.empty() && legs[next].from > sprung_s_) check_sprung_legs();
        if (impact != motion.impacts.end() && impact->first_leg == next) {
            watch_impact(*impact);
            next += impact++->legs;
        } else {
            follow(legs[next++]);
        }
    }
    check_sprung_legs();
    for (Index ball = 0; ball < balls.size(); ++ball) {
        balls[ball] = state_at(sweep_.leg_of(ball), motion.base, motion.to);
    }
    verdict_->s = last_s_ = motion.to;
    last_pace_ = motion.base.pace_at(motion.to);
}

inline void LegObserver::look_ahead(const Leg& leg) const {
    if (!sweep_.outgrows_cache()) return;
    const Leg& ahead = *(&leg + std::min<std::ptrdiff_t>(8, &motion_->legs.back() - &leg));
    sweep_.prefetch(ahead);
    __builtin_prefetch(&heat_[ahead.ball]);
    __builtin_prefetch(&scene_->balls[ahead.ball].radius);
    __builtin_prefetch(&scene_->balls[ahead.ball].mass);
}

double LegObserver::speed_slack(const Leg& leg, double s) const {
    return allow::speed_error(verdict_->tolerance(), leg, s, scene_->balls[leg.ball].radius,
                              scene_->physics.step);
}

void LegObserver::check_step(const Leg& leg, double s, const BallState& expected, double magnitude,
                             double slack) {
    verdict_->s = s;
    const BallState seen = state_at(leg, motion_->base, s);
    const double shift_slack =
        allow::length_error(verdict_->tolerance(), scene_->balls[leg.ball].radius, magnitude);
    if (seen.sunk) {
        if (!expected.sunk) {
            check_sinking(*verdict_, leg.ball, sweep_.pocket_under(leg, s, shift_slack).has_value());
        }
        return;
    }
    if (expected.sunk) return fail_return(*verdict_, leg.ball);
    const bool may_stop = is_zero(seen.velocity) && !forces_.acts_on(leg.ball);
    check_free_flight(*verdict_, {leg.ball, expected.velocity, seen.velocity,
                                  slack + (may_stop ? scene_->physics.stop_speed : 0),
                                  seen.position - expected.position, shift_slack});
}

[[gnu::always_inline]] inline void LegObserver::carry_over(const Leg& leg, const BallState& expected) {
    const double s = motion_->from;
    sweep_.enter(leg);
    if (!scene_->springs.empty()) note_unrest(leg, s);
    const BallState seen =
        s == 0 ? BallState{leg.start, leg.velocity, leg.sunk} : state_at(leg, motion_->base, s);
    if (seen == expected) return verdict_->pass(Property::free_flight);
    check_step(leg, s, expected, magnitude_at(leg, s), speed_slack(leg, s));
}

void LegObserver::follow(const Leg& leg) {
    look_ahead(leg);
    const Leg& before = sweep_.leg_of(leg.ball);
    const double s = leg.from;
    assert(before.from <= s && s <= leg.to);
    check_step(leg, s, state_at(before, motion_->base, s), magnitude_at(before, s), speed_slack(before, s));
    sweep_.enter(leg);
    inspect(leg, s);
}

[[gnu::always_inline]] inline void LegObserver::inspect(const Leg& leg, double s) {
    if (leg.sunk) return;
    if (!scene_->springs.empty()) note_unrest(leg, s);
    if (leg.to <= s) return;
    sweep_.sweep(leg, s);
    if (forces_.has_spring(leg.ball)) {
        sprung_.push_back(leg.ball);
        sprung_s_ = s;
    } else if (!curved_ && scene_->physics.drag == motion_->base.drag && is_zero(leg.acceleration)) {
        verdict_->pass(Property::free_flight);
    } else {
        check_forces(leg, s);
    }
    if (is_zero(leg.velocity) && !scene_->pockets.empty()) {
        const double slack =
            allow::length_error(verdict_->tolerance(), scene_->balls[leg.ball].radius, magnitude_at(leg, s));
        if (const auto pocket = sweep_.pocket_under(leg, s, -slack)) {
            fail_to_sink(*verdict_, {leg.ball, *pocket});
        }
    }
}

void LegObserver::check_sprung_legs() {
    for (const Index ball : sprung_) {
        check_forces(sweep_.leg_of(ball), sprung_s_);
    }
    sprung_.clear();
}

void LegObserver::note_unrest(const Leg& leg, double s) {
    if (!forces_.has_spring(leg.ball)) return;
    if (s > unrest_until_) {
        unrest_ = std::exchange(unrest_now_, {});
        unrest_until_ = s + scene_->physics.step;
    }
    // Rounding alone makes this much unrest.
    const double blur = speed_slack(leg, 0) + 0x1p-44 * rough_length(leg.start) / scene_->physics.step;
    const double acceleration = length(leg.acceleration) + blur / scene_->physics.step;
    for (Unrest* unrest : {&unrest_, &unrest_now_}) {
        unrest->speed = std::max(unrest->speed, length(leg.velocity) + acceleration * scene_->physics.step);
        unrest->acceleration = std::max(unrest->acceleration, acceleration);
    }
}

void LegObserver::check_forces(const Leg& leg, double s) {
    const Physics& physics = scene_->physics;
    // The drag that drag time doesn't account for.
    const double drag = physics.drag - motion_->base.drag;

    if (s - heat_[leg.ball].jam < allow::jam_steps * physics.step) return;

    verdict_->s = s;
    const auto state_of = [&](Index ball) { return state_at(sweep_.leg_of(ball), motion_->base, s); };
    const Push push = forces_.push_on(leg.ball, state_of, unrest_, physics.step);
    const Vec2 velocity = velocity_at(leg, s);
    const double speed = length(velocity);
    const double force = length(push.acceleration) + push.slack;
    const double most = force + physics.deceleration + std::abs(drag) * speed;
    // Without a force, only rounding turns the velocity.
    const double swerve = force > 0 ? 2 * most * physics.step : speed_slack(leg, leg.to);
    const double slack = push.slack + allow::fitting(physics, drag, most, swerve, speed) +
                         verdict_->tolerance().precision * most;
    const Vec2 end_velocity = velocity_at(leg, leg.to);
    // Friction keeps its direction to the end of a straight leg, unless the leg runs on past its stop.
    const bool turned = force > 0 || dot(end_velocity, velocity) < -speed * speed_slack(leg, leg.to);
    for (const Vec2 at : {velocity, end_velocity}) {
        const Vec2 friction = physics.deceleration * direction(turned ? at : velocity);
        check_acceleration(*verdict_, leg.ball, push.acceleration - drag * at - friction, leg.acceleration,
                           slack);
    }
}

double LegObserver::warm(Index ball, double s) {
    Heat& heat = heat_[ball];
    heat.hits = std::max(0.0, heat.hits - allow::cooling * (s - heat.s) / step_at(s)) + 1;
    heat.s = s;
    return s - heat.jam < allow::jam_steps * step_at(s) ? infinity : heat.hits;
}

[[gnu::always_inline]] inline LegObserver::Contact LegObserver::measure(const Touch& touch, double s) const {
    const Leg& leg = sweep_.leg_of(touch.ball);
    double radius = scene_->balls[touch.ball].radius;
    Shape shape;
    double magnitude = magnitude_at(leg, s);
    if (touch.other.is_wall()) {
        shape = shape_of(*scene_, touch.other);
        magnitude += shape.rectangle ? 0 : rough_length(shape.from);
    } else {
        const Leg& other = sweep_.leg_of(touch.other.index);
        shape = {position_at(other, s), position_at(other, s), scene_->balls[touch.other.index].radius};
        magnitude += magnitude_at(other, s);
    }
    const Vec2 away = away_from(shape, position_at(leg, s));
    const double distance = length(away);
    const double slack = allow::length_error(
        verdict_->tolerance(), touch.other.is_wall() ? radius : std::min(radius, shape.radius), magnitude);
    return {distance > 0 ? away / distance : Vec2{1, 0}, std::min(1.0, slack / distance),
            distance - radius - shape.radius <= slack};
}

[[gnu::always_inline]] inline LegObserver::Tally LegObserver::tally_up(std::span<const Leg> legs,
                                                                       const LoneImpact& if_lone) {
    const double s = legs.front().from;
    const double pace = motion_->base.pace_at(s);
    members_.clear();
    Tally tally{.lone = if_lone};
    auto& [exchange, lone, heat, in_heap, mass, slack, speed, acceleration] = tally;
    for (const Leg& leg : legs) {
        const Leg& old = sweep_.leg_of(leg.ball);
        const BallState before = state_at(old, motion_->base, s);
        const Vec2 after = pace * leg.velocity;
        const Ball& ball = scene_->balls[leg.ball];
        if (leg.start != before.position) {
            check_free_flight(
                *verdict_, {leg.ball, after, after, 1, leg.start - before.position,
                            allow::length_error(verdict_->tolerance(), ball.radius, magnitude_at(old, s))});
        }
        members_.push_back(leg.ball);
        in_heap =
            in_heap || (heat_[leg.ball].hits > 0 && s - heat_[leg.ball].s <= allow::heap_steps * step_at(s));
        heat = std::max(heat, warm(leg.ball, s));
        mass += ball.mass;
        slack = std::max(slack, speed_slack(old, s) + speed_slack(leg, 0));
        speed = std::max(speed, rough_length(before.velocity) + rough_length(after));
        acceleration = std::max(acceleration, rough_length(old.acceleration));
        exchange.momentum_change += ball.mass * (after - before.velocity);
        exchange.energy += ball.mass / 2 * length_squared(before.velocity);
        exchange.energy_change += ball.mass / 2 * dot(after - before.velocity, after + before.velocity);
        const double sign = leg.ball == lone.touch.ball ? 1 : -1;
        lone.before += sign * before.velocity;
        lone.after += sign * after;
    }
    return tally;
}

void LegObserver::watch_impact(const Impact& impact) {
    const auto legs = std::span(motion_->legs).subspan(impact.first_leg, impact.legs);
    const auto touches = std::span(motion_->touches).subspan(impact.first_touch, impact.touches);
    const double s = verdict_->s = legs.front().from;

    assert(!touches.empty() && legs.back().from == s);
    Contact contact;
    bool touching = true;
    bool walled = false;
    bool elastic = true;
    for (const Touch& touch : touches) {
        contact = measure(touch, s);
        touching = touching && contact.touches;
        walled = walled || touch.other.is_wall();
        elastic = elastic && restitution_of(*scene_, touch.other) == 1;
    }
    if (!touching) {
        for (const Leg& leg : legs) follow(leg);
        return;
    }

    Tally tally = tally_up(legs, {touches.front(), contact.normal});
    auto& [exchange, lone, heat, in_heap, mass, slack, speed, acceleration] = tally;
    const bool piled_up = heat >= allow::pile_up_hits;
    const bool jam = impact.jam && piled_up;
    const double resting = allow::hop(acceleration, scene_->physics.step);
    exchange.balls = {members_, walled};
    verdict_->count_contacts(touches.size(), touches.size() == 1 && !piled_up);
    if (!walled) exchange.momentum_slack = mass * slack;
    exchange.gain_slack = allow::energy_error(mass, slack, speed) + mass / 2 * square(resting / 2);
    if (elastic && !jam) exchange.loss_slack = allow::energy_error(mass, slack, speed);
    check_exchange(*verdict_, exchange);
    if (touches.size() == 1 && !piled_up) {
        lone.normal_slack = lone.slack = allow::rebound_error(slack, contact.turn, speed);
        lone.resting = in_heap ? allow::heap_steps / 2 * resting : resting;
        check_lone_impact(*verdict_, lone);
    } else if (first_crowd_ == infinity) {
        first_crowd_ = verdict_->time();
    }

    for (const Leg& leg : legs) {
        look_ahead(leg);
        if (jam) heat_[leg.ball].jam = s;
        sweep_.enter(leg);
    }
    for (const Leg& leg : legs) inspect(leg, s);
}

}  // namespace carom
