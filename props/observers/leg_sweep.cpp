#include <carom/props/observers/leg_sweep.hpp>

#include <carom/props/checks/escape.hpp>
#include <carom/props/checks/impact.hpp>
#include <carom/props/checks/overlap.hpp>
#include <carom/props/checks/tunnelling.hpp>

namespace carom {
namespace {

Path path_from(const Path& path, double s) {
    return {position_at(path, s), velocity_at(path, s), path.acceleration};
}

/// The box around a path's first `span`.
Box extent_of(const Path& path, double span) {
    Box extent = box_around(path.start, position_at(path, span));
    if (is_zero(path.acceleration)) return extent;
    for (const double turn :
         {-path.velocity.x / path.acceleration.x, -path.velocity.y / path.acceleration.y}) {
        if (turn > 0 && turn < span) extent = joined(extent, box_around(path.start, position_at(path, turn)));
    }
    return extent;
}

}  // namespace

void LegSweep::start(Verdict& verdict) {
    verdict_ = &verdict;
    scene_ = &verdict.scene();
    current_.resize(scene_->balls.size());
    extents_.resize(fixture_count(*scene_));
    for (Index fixture = 0; fixture < extents_.size(); ++fixture)
        extents_[fixture] = fixture_extent(*scene_, fixture);
    if (is_small(*scene_)) return neighbours_.reset_shared(*scene_);
    margin_ = smallest_radius(*scene_);
    neighbours_.reset(*scene_, 7 * margin_);
}

void LegSweep::cage(const Leg& leg, double s) {
    const Box extent = extent_of(path_from(leg, s), leg.to - s);
    neighbours_.fit(leg.ball, grown(extent, scene_->balls[leg.ball].radius), margin_);
}

void LegSweep::sweep(const Leg& leg, double s) {
    const Path path = path_from(leg, s);
    sweep_balls(leg, path, s);
    if (is_still(leg)) return;

    const double radius = scene_->balls[leg.ball].radius;
    const Box extent = extent_of(path, leg.to - s);
    verdict_->s = leg.to;
    check_escape(*verdict_, leg.ball, extent, length_slack(*verdict_, radius, magnitude_at(leg, leg.to)));
    // A shallow overlap is lawful, so the cushion that a leg merely starts or ends on needn't be looked at.
    const Box swept = grown(extent, radius * (1 - verdict_->tolerance().overlap / 64));
    const auto fixtures = neighbours_.fixtures_near(leg.ball);
    for (const Index fixture : fixtures) {
        if (meet(swept, extents_[fixture])) sweep_fixture(leg, path, fixture, s);
    }
    verdict_->pass(Property::overlap, fixtures.size());
    verdict_->pass(Property::tunnelling, fixtures.size());
}

void LegSweep::sweep_balls(const Leg& leg, const Path& path, double s) {
    const double radius = scene_->balls[leg.ball].radius;
    const auto near = neighbours_.balls_near(leg.ball);
    for (const Index ball : near) {
        const Leg& other = *current_[ball];
        if (other.acceleration == path.acceleration) [[likely]] {
            const Vec2 offset = path.start - position_at(other, s);
            const Vec2 velocity = path.velocity - velocity_at(other, s);
            const double reach = radius + scene_->balls[ball].radius;
            const double line_clears =
                square(cross(offset, velocity)) - square(reach) * length_squared(velocity);
            if (std::max(line_clears, dot(offset, velocity)) >= 0) [[likely]]
                continue;
        }
        if (!other.sunk) sweep_ball(leg, path, other, s);
    }
    const std::size_t others = near.size() - (neighbours_.shared() ? 1 : 0);
    verdict_->pass(Property::overlap, others);
    verdict_->pass(Property::tunnelling, others);
}

void LegSweep::sweep_ball(const Leg& leg, const Path& path, const Leg& other, double s) {
    const double end = std::min(leg.to, other.to);
    const double radius = scene_->balls[leg.ball].radius;
    const double other_radius = scene_->balls[other.ball].radius;
    const Path seen{path.start - position_at(other, s), path.velocity - velocity_at(other, s),
                    path.acceleration - other.acceleration};
    const double span = end - s;
    const double range = span * (rough_length(seen.velocity) + span / 2 * rough_length(seen.acceleration));
    if (span <= 0 || length_squared(seen.start) > square(radius + other_radius + range)) return;
    const double magnitude = magnitude_at(leg, end) + magnitude_at(other, end);
    judge({{leg.ball, other.ball},
           {},
           seen,
           s,
           span,
           radius + other_radius,
           length_slack(*verdict_, std::min(radius, other_radius), magnitude)});
}

void LegSweep::sweep_fixture(const Leg& leg, const Path& path, Index fixture, double s) {
    const double radius = scene_->balls[leg.ball].radius;
    const Solid solid = solid_of(*scene_, fixture);
    const double magnitude = magnitude_at(leg, leg.to) + (solid.rectangle ? 0 : rough_length(solid.from));
    const double reach = solid.radius + (fixture < wall_count(*scene_) ? radius : 0);
    judge({{leg.ball, fixture, true},
           solid,
           path,
           s,
           leg.to - s,
           reach,
           length_slack(*verdict_, radius, magnitude)});
}

void LegSweep::judge(const Pass& pass) {
    // A ball may lawfully start inside something, so the question is whether it gets any deeper. Creeping
    // deeper leg by leg shows too, at the leg that crosses the tolerance.
    const double depth = pass.reach - length(away_from(pass.solid, pass.path.start));
    const double limit = depth > pass.slack ? depth + pass.slack : std::max(depth, pass.slack / 16);
    const auto time = time_nearer_than(pass.solid, pass.path, pass.span, pass.reach - limit);
    if (time) report(pass, *time, depth);
}

double LegSweep::depth_at_scene_start(const Pass& pass) const {
    const Vec2 other = pass.touch.wall ? Vec2{} : scene_->balls[pass.touch.other].position;
    return pass.reach - length(away_from(pass.solid, scene_->balls[pass.touch.ball].position - other));
}

void LegSweep::report(const Pass& pass, double time, double starting_depth) {
    const auto distance_at = [&](double t) {
        return length(away_from(pass.solid, position_at(pass.path, t)));
    };
    const double excused = std::max(0.0, std::min(starting_depth, depth_at_scene_start(pass)));
    const double allowed = pass.slack + (starting_depth > pass.slack ? starting_depth : excused);
    time = time_nearer_than(pass.solid, pass.path, pass.span, pass.reach - allowed).value_or(time);
    time = time_of_nearest(pass.solid, pass.path, pass.span, time);
    verdict_->s = pass.s + time;

    const Approach deepest{pass.touch, pass.reach - distance_at(time), allowed};
    const double pace = verdict_->base.pace_at(verdict_->s);
    const bool pocket = pass.touch.wall && pass.touch.other >= wall_count(*scene_);
    if (pocket || distance_at(time) == 0 || distance_at(pass.span) > distance_at(time) + pass.slack) {
        check_tunnelling(*verdict_, deepest,
                         pace * length(velocity_at(pass.path, time)) * scene_->physics.step);
    }
    if (pocket) return;
    if (starting_depth <= pass.slack) return check_overlap(*verdict_, deepest);
    if (deepest.depth > allowed)
        fail_missing_impact(*verdict_, pass.touch, pace * length(pass.path.velocity));
}

std::optional<Index> LegSweep::pocket_under(const Leg& leg, double s, double slack) const {
    const Vec2 position = position_at(leg, s);
    for (const Index fixture : neighbours_.fixtures_near(leg.ball)) {
        if (fixture < wall_count(*scene_)) continue;
        const Pocket& pocket = scene_->pockets[fixture - wall_count(*scene_)];
        if (length_squared(position - pocket.position) < square(std::max(0.0, pocket.radius + slack)))
            return fixture;
    }
    return std::nullopt;
}

}  // namespace carom
