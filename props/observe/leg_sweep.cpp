#include <carom/props/observe/leg_sweep.hpp>

#include <carom/props/checks/escape.hpp>
#include <carom/props/checks/impact.hpp>
#include <carom/props/checks/overlap.hpp>
#include <carom/props/checks/tunnelling.hpp>

namespace carom {
namespace {

/// Whether a chord that starts at `offset` comes within `reach` of the origin. One of no length doesn't.
SimdMask comes_within(SimdVec2 offset, SimdVec2 chord, Simd reach) {
    const Simd size = dot(chord, chord);
    const Simd ahead = -dot(offset, chord);
    // How far the nearest point of the chord's line lies beyond either end, times the chord's length.
    const Simd inside = ahead < size ? ahead : size;
    const Simd beyond = ahead - (inside > 0 ? inside : Simd{});
    const Simd beside = cross(offset, chord);
    return beyond * beyond + beside * beside < reach * reach * size;
}

}  // namespace

void LegSweep::start(Verdict& verdict) {
    verdict_ = &verdict;
    scene_ = &verdict.scene();
    present_.resize(scene_->balls.size());
    for (Index ball = 0; ball < present_.size(); ++ball) present_[ball].radius = scene_->balls[ball].radius;
    list_fixtures(*scene_, extents_, [](const Shape& shape) { return extent_of(shape); });
    near_.start(*scene_);
}

void LegSweep::open(const Motion& motion, bool straight) {
    straight_ = straight;
    near_.list(motion);
}

void LegSweep::sweep(const Leg& leg, double s) {
    const Path path = path_from(leg, s);
    const auto near = near_.balls_near(leg);
    straight_ ? sweep_balls<true>(leg, path, s, near) : sweep_balls<false>(leg, path, s, near);
    if (is_still(leg)) return;

    const double radius = present_[leg.ball].radius;
    const Box extent = box_swept_by(path, leg.to - s);
    verdict_->s = leg.to;
    check_escape(*verdict_, leg.ball, extent,
                 allow::length_error(verdict_->tolerance(), radius, magnitude_at(leg, leg.to)));
    // A shallow overlap is lawful, so the cushion that a leg merely starts or ends on needn't be looked at.
    const Box swept = grown(extent, radius * (1 - verdict_->tolerance().overlap / 64));
    const auto fixtures = near_.fixtures_near(swept);
    for (const Index fixture : fixtures) {
        if (meet(swept, extents_[fixture])) sweep_fixture(leg, path, fixture, s);
    }
}

template <bool Straight>
[[gnu::always_inline]] inline void LegSweep::sweep_balls(const Leg& leg, const Path& path, double s,
                                                         std::span<const Index> near) {
    const SimdVec2 start = simd_of(path.start);
    const SimdVec2 velocity = simd_of(path.velocity);
    const SimdVec2 acceleration = simd_of(path.acceleration);
    const Simd own_end{leg.to, leg.to};
    const double radius = present_[leg.ball].radius;
    // A pair that merely ends up touching needs no closer look.
    const double shrink = 1 - verdict_->tolerance().overlap / 1024;
    for (std::size_t i = 0; i < near.size(); i += 2) {
        const Present& first = present_[near[i]];
        const Present& second = present_[near[std::min(i + 1, near.size() - 1)]];
        const Simd since = s - Simd{first.leg.from, second.leg.from};
        const Simd their_end{first.leg.to, second.leg.to};
        const Simd span = (their_end < own_end ? their_end : own_end) - s;
        const SimdVec2 pace = simd_of(first.leg.velocity, second.leg.velocity);
        SimdVec2 offset = start - (simd_of(first.leg.start, second.leg.start) + since * pace);
        SimdVec2 chord = span * (velocity - pace);
        Simd reach = shrink * (radius + Simd{first.radius, second.radius});
        if constexpr (!Straight) {
            const SimdVec2 bend = simd_of(first.leg.acceleration, second.leg.acceleration);
            offset = offset - since * since / 2 * bend;
            chord = chord + span * (span / 2 * (acceleration - bend) - since * bend);
            // A parabola stays this close to its chord.
            reach += span * span / 8 * rough_length(acceleration - bend);
        }
        const SimdMask suspect = comes_within(offset, chord, reach);
        if ((suspect[0] | suspect[1]) == 0) {
            [[likely]] continue;
        }
        if (suspect[0] != 0) sweep_ball(leg, path, first.leg, s);
        if (suspect[1] != 0 && &second != &first) sweep_ball(leg, path, second.leg, s);
    }
}

[[gnu::noinline]] void LegSweep::sweep_ball(const Leg& leg, const Path& path, const Leg& other, double s) {
    const double end = std::min(leg.to, other.to);
    const double radius = scene_->balls[leg.ball].radius;
    const double other_radius = scene_->balls[other.ball].radius;
    const Path seen{path.start - position_at(other, s), path.velocity - velocity_at(other, s),
                    path.acceleration - other.acceleration};
    const double span = end - s;
    if (other.sunk || other.ball == leg.ball || span <= 0) return;
    const double magnitude = magnitude_at(leg, end) + magnitude_at(other, end);
    judge({{leg.ball, ball_id(other.ball)},
           {},
           seen,
           s,
           span,
           radius + other_radius,
           allow::length_error(verdict_->tolerance(), std::min(radius, other_radius), magnitude)});
}

[[gnu::noinline]] void LegSweep::sweep_fixture(const Leg& leg, const Path& path, Index fixture, double s) {
    const double radius = scene_->balls[leg.ball].radius;
    const BodyId body = fixture_id(*scene_, fixture);
    const Shape shape = shape_of(*scene_, body);
    const double magnitude = magnitude_at(leg, leg.to) + (shape.rectangle ? 0 : rough_length(shape.from));
    const double reach = shape.radius + (body.is_wall() ? radius : 0);
    judge({{leg.ball, body},
           shape,
           path,
           s,
           leg.to - s,
           reach,
           allow::length_error(verdict_->tolerance(), radius, magnitude)});
}

void LegSweep::judge(const Pass& pass) {
    // A ball may lawfully start inside something, so the question is whether it gets any deeper. Creeping
    // deeper leg by leg shows too, at the leg that crosses the tolerance.
    const double depth = pass.reach - length(away_from(pass.shape, pass.path.start));
    const double limit = depth > pass.slack ? depth + pass.slack : std::max(depth, pass.slack / 16);
    const auto time = time_nearer_than(pass.shape, pass.path, pass.span, pass.reach - limit);
    if (time) report(pass, *time, depth);
}

double LegSweep::depth_at_scene_start(const Pass& pass) const {
    const Vec2 other = pass.touch.other.is_ball() ? scene_->balls[pass.touch.other.index].position : Vec2{};
    return pass.reach - length(away_from(pass.shape, scene_->balls[pass.touch.ball].position - other));
}

void LegSweep::report(const Pass& pass, double time, double starting_depth) {
    const auto distance_at = [&](double t) {
        return length(away_from(pass.shape, position_at(pass.path, t)));
    };
    const double excused = std::max(0.0, std::min(starting_depth, depth_at_scene_start(pass)));
    const double allowed = pass.slack + (starting_depth > pass.slack ? starting_depth : excused);
    time = time_nearer_than(pass.shape, pass.path, pass.span, pass.reach - allowed).value_or(time);
    time = time_of_nearest(pass.shape, pass.path, pass.span, time);
    verdict_->s = pass.s + time;

    const Approach deepest{pass.touch, pass.reach - distance_at(time), allowed};
    const double pace = verdict_->base.pace_at(verdict_->s);
    const bool pocket = pass.touch.other.is_pocket();
    if (pocket || distance_at(time) == 0 || distance_at(pass.span) > distance_at(time) + pass.slack) {
        check_tunnelling(*verdict_, deepest,
                         pace * length(velocity_at(pass.path, time)) * scene_->physics.step);
    }
    if (pocket) return;
    if (starting_depth <= pass.slack) return check_overlap(*verdict_, deepest);
    if (deepest.depth > allowed) {
        fail_missing_impact(*verdict_, pass.touch, pace * length(pass.path.velocity));
    }
}

std::optional<BodyId> LegSweep::pocket_under(const Leg& leg, double s, double slack) {
    const Vec2 position = position_at(leg, s);
    for (const Index fixture : near_.fixtures_near(grown({position, position}, std::abs(slack)))) {
        const BodyId body = fixture_id(*scene_, fixture);
        if (!body.is_pocket()) continue;
        const Pocket& pocket = scene_->pockets[body.index];
        if (length_squared(position - pocket.position) < square(std::max(0.0, pocket.radius + slack))) {
            return body;
        }
    }
    return std::nullopt;
}

}  // namespace carom
