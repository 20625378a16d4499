#include <carom/props/observe/frame_normal.hpp>

#include <array>

namespace carom {
namespace {

Vec2 ahead_of(const FrameScene& frame, const Encounter& encounter) {
    return encounter.free_end + frame.dt * encounter.free_velocity;
}

/// The places at which engines look: before the move, after it, after the push, and a frame ahead.
std::array<Vec2, 4> places_of(const FrameScene& frame, const Encounter& encounter) {
    return {encounter.free_end, encounter.start, encounter.end, ahead_of(frame, encounter)};
}

double stagger(const FrameScene& frame, const Touch& touch) {
    const Move& move = frame.moves[touch.ball];
    const Move& other = frame.other_move(touch);
    return allow::stagger(move.free_velocity, other.free_velocity, frame.dt) + move.shift_slack +
           other.shift_slack;
}

/// From the nearest of some walls, or from the one ball.
Vec2 away_from_nearest(const FrameScene& frame, std::span<const Touch> touches, Vec2 place) {
    if (touches.front().other.is_ball()) return place;
    Vec2 nearest;
    double least = infinity;
    for (const Touch& touch : touches) {
        const Shape shape = shape_of(*frame.scene, touch.other);
        const Vec2 away = away_from(shape, place);
        if (length(away) - shape.radius < least) {
            least = length(away) - shape.radius;
            nearest = away;
        }
    }
    return nearest;
}

/// Radians, for a centre at this distance.
double rounding_of_normal(const FrameScene& frame, const Touch& touch, double distance) {
    return frame.tolerance.precision * (1 + rough_length(frame.moves[touch.ball].start) / distance) +
           frame.grain / distance;
}

/// The tangent of half the angle from `reference`, which orders directions as the angle does.
double half_tangent(Vec2 reference, Vec2 unit) {
    return cross(reference, unit) / std::max(1 + dot(reference, unit), 1e-9);
}

}  // namespace

bool free_paths_meet(const FrameScene& frame, const Encounter& encounter, double margin) {
    return distance_to_chord(encounter.shape, encounter.start, ahead_of(frame, encounter)) <=
           encounter.reach + margin + stagger(frame, encounter.touch);
}

bool form_one_face(const FrameScene& frame, std::span<const Touch> walls) {
    const Encounter first = frame.encounter(walls.front());
    const Vec2 normal = direction(away_from_nearest(frame, walls, first.start));
    const auto height = [&](const Shape& shape) {
        double top = -infinity;
        for (const Vec2 corner : corners_of(shape)) top = std::max(top, dot(normal, corner));
        return top + shape.radius;
    };
    const double flush = 1e-9 * first.radius;
    const auto is_flush = [&](const Touch& wall) {
        return wall.other.is_wall() &&
               std::abs(height(shape_of(*frame.scene, wall.other)) - height(first.shape)) <= flush;
    };
    const auto faces_the_same = [&](Vec2 place) {
        return length(direction(away_from_nearest(frame, walls, place)) - normal) <= 1e-9;
    };
    const auto places = places_of(frame, first);
    // The point between them tells a seam from a narrow gap.
    return std::ranges::all_of(walls, is_flush) && std::ranges::all_of(places, faces_the_same) &&
           faces_the_same(0.5 * (first.start + first.free_end));
}

std::optional<FittedNormal> fit_normal(const FrameScene& frame, std::span<const Touch> touches, Vec2 change,
                                       double slack) {
    const Touch& touch = touches.front();
    const Encounter encounter = frame.encounter(touch);
    const Vec2 reference = direction(away_from_nearest(frame, touches, encounter.start));
    double low = 0;
    double high = 0;
    double nearest = infinity;
    for (const Vec2 place : places_of(frame, encounter)) {
        const Vec2 away = away_from_nearest(frame, touches, place);
        if (dot(away, reference) <= 0) {
            // Only an engine that looks ahead gets that far, and it turns back short of the centre.
            if (place == ahead_of(frame, encounter)) continue;
            return std::nullopt;
        }
        nearest = std::min(nearest, length(away));
        low = std::min(low, half_tangent(reference, direction(away)));
        high = std::max(high, half_tangent(reference, direction(away)));
    }
    const double spread = touch.other.is_wall() && low == high ? 0 : stagger(frame, touch) / nearest;
    low -= spread;
    high += spread;
    const Vec2 line = direction(dot(change, reference) < 0 ? -change : change);
    const double half =
        is_zero(change) ? (low + high) / 2 : std::clamp(half_tangent(reference, line), low, high);
    const Vec2 normal = rotated(reference, Vec2{1 - square(half), 2 * half} / (1 + square(half)));
    double rounding = rounding_of_normal(frame, touch, nearest);
    // Only a bounce can have come off the corner.
    if (touches.size() > 1 && !is_zero(change)) rounding += allow::seam_turn(rounding);
    return FittedNormal{normal, rounding + allow::normal_turn(high - low, slack, length(change)),
                        rounding + 2 * (high - low)};
}

std::optional<std::array<Vec2, 2>> outermost_normals(const FrameScene& frame, const Encounter& encounter,
                                                     Vec2 jostle, double pressing) {
    const Vec2 away = away_from(encounter.shape, encounter.start);
    const Vec2 normal = direction(away);
    const Vec2 across = perpendicular(normal);
    const Vec2 foot = encounter.start - away;
    double nearest = encounter.reach;
    for (const Vec2 place : {encounter.start, encounter.free_end, encounter.end}) {
        nearest = std::min(nearest, dot(place - foot, normal));
    }
    nearest -= pressing;
    if (nearest <= 0) return std::nullopt;
    double low = 0;
    double high = 0;
    for (const Vec2 place : places_of(frame, encounter)) {
        low = std::min(low, dot(place - foot, across));
        high = std::max(high, dot(place - foot, across));
    }
    const double aside =
        stagger(frame, encounter.touch) +
        (frame.flight.has_forces() ? allow::stale_normal(encounter.free_velocity, frame.dt) : 0);
    const double rounding = rounding_of_normal(frame, encounter.touch, nearest);
    const auto normal_at = [&](double along, double turn) {
        return direction(direction(away_from(encounter.shape, foot + nearest * normal + along * across)) +
                         turn * across);
    };
    const std::array normals{normal_at(low + jostle.x - aside, -rounding),
                             normal_at(high + jostle.y + aside, rounding)};
    // Two normals that lie opposite no longer span those between them.
    if (length(normals[0] + normals[1]) < 0.1) return std::nullopt;
    return normals;
}

}  // namespace carom
