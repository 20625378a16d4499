#pragma once

#include <carom/core/broadphase/neighbours.hpp>
#include <carom/props/geometry/distance.hpp>
#include <carom/props/observe/frame_flight.hpp>

namespace carom {

/// A ball's move as another ball, a wall or a pocket sees it.
struct Encounter {
    Touch touch;
    Shape shape;  ///< Another ball lies at the origin.
    Vec2 start;
    Vec2 end;
    Vec2 free_end;
    Vec2 free_velocity;
    Vec2 end_velocity;
    double reach = 0;   ///< The distance from the shape at which the two touch.
    double radius = 0;  ///< Of the smaller ball: the unit of tolerances.

    [[nodiscard]] double depth_at(Vec2 point) const { return reach - length(away_from(shape, point)); }
};

/// A pair of balls goes under the lower of their numbers.
inline Touch ordered(const Touch& touch) {
    return touch.other.is_ball() && touch.other.index < touch.ball
               ? Touch{touch.other.index, ball_id(touch.ball)}
               : touch;
}

/// What the parts of the frame observer share about the frame in hand.
struct FrameScene {
    [[nodiscard]] Encounter encounter(const Touch& touch) const {
        assert(touch.other != ball_id(touch.ball));
        const Move& move = moves[touch.ball];
        const double radius = scene->balls[touch.ball].radius;
        if (!touch.other.is_ball()) {
            const Shape shape = shape_of(*scene, touch.other);
            const double reach = shape.radius + (touch.other.is_wall() ? radius : 0);
            return {
                touch, shape, move.start, move.end, move.free_end(dt), move.free_velocity, move.end_velocity,
                reach, radius};
        }
        const Move& other = moves[touch.other.index];
        const double other_radius = scene->balls[touch.other.index].radius;
        return {touch,
                {},
                move.start - other.start,
                move.end - other.end,
                move.free_end(dt) - other.free_end(dt),
                move.free_velocity - other.free_velocity,
                move.end_velocity - other.end_velocity,
                radius + other_radius,
                std::min(radius, other_radius)};
    }

    /// Calls `visit(touch)` for each ball and wall that is listed near the ball.
    template <class Visit>
    void for_each_near(Index ball, Visit&& visit) const {
        for (const Index other : neighbours.balls_near(ball)) visit(Touch{ball, ball_id(other)});
        for (const Index wall : neighbours.fixtures_near(ball)) {
            if (wall < walls) visit(Touch{ball, wall_id(wall)});
        }
    }

    /// The move of the other ball; one that stands still for a wall.
    [[nodiscard]] const Move& other_move(const Touch& touch) const {
        static constexpr Move none;
        return touch.other.is_ball() ? moves[touch.other.index] : none;
    }

    /// The gap across which an engine may act, at any of the ball's contacts.
    [[nodiscard]] double margin(double radius, Vec2 position) const {
        return allow::gap(tolerance, radius, position) + allow::skin(tolerance, radius) + grain;
    }
    [[nodiscard]] double margin(const Encounter& encounter) const {
        return allow::gap(tolerance, encounter.radius, moves[encounter.touch.ball].end) + skin(encounter) +
               grain;
    }
    [[nodiscard]] double skin(const Encounter& encounter) const {
        return encounter.touch.other.is_wall() ? allow::skin(tolerance, encounter.radius) : 0;
    }
    [[nodiscard]] double tolerated(const Encounter& encounter) const {
        return allow::depth(tolerance, encounter.radius) + grain;
    }
    [[nodiscard]] Stir stir_of(const Touch& touch) const {
        Stir stir;
        for (const Move* move : {&moves[touch.ball], &other_move(touch)}) {
            if (move->disturbed()) stir.add(move->stir);
        }
        return stir;
    }

    /// All that the ball can have touched in the frame, as far as its move alone tells.
    [[nodiscard, gnu::always_inline]] Box range_of(Index ball, const Move& move) const {
        const double radius = scene->balls[ball].radius;
        const Vec2 ahead = move.start + (1 + allow::frames_ahead) * dt * move.free_velocity;
        const Box swept = joined(box_around(move.start, move.end), {ahead, ahead});
        return grown(swept, radius + margin(radius, move.end) + move.shift_slack);
    }

    Verdict* verdict = nullptr;
    const Scene* scene = nullptr;
    Index walls = 0;
    Tolerance tolerance;
    double dt = 0;     ///< Seconds since the frame before.
    double grain = 0;  ///< How far a distance may be off, for the rounding in a log.
    std::uint64_t frame = 0;
    FrameFlight flight;
    std::vector<Move> moves;
    std::vector<Index> disturbed;
    Neighbours neighbours;
};

}  // namespace carom
