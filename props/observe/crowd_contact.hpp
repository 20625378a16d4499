#pragma once

#include <carom/props/observe/frame_scene.hpp>

namespace carom {

/// One of a crowd's contacts, with the impulse that was fitted to it.
struct CrowdContact {
    Encounter encounter;
    Vec2 normal;                  ///< At the start.
    double gap = 0;               ///< The least that the frame shows, beyond the margin.
    double give = 0;              ///< One over the reduced mass.
    std::array<Vec2, 2> normals;  ///< The outermost.
    Vec2 aside;                   ///< The least and the most that others can move it across its normal.
    Vec2 impulse;                 ///< On `ball()`.

    [[nodiscard]] Index ball() const { return encounter.touch.ball; }
    [[nodiscard]] BodyId other() const { return encounter.touch.other; }
    [[nodiscard]] bool is_wall() const { return other().is_wall(); }
    [[nodiscard]] bool is_idle() const { return is_zero(impulse); }
    [[nodiscard]] double range() const { return length(normals[0] - normals[1]); }
    /// One ray then stands for all of its normals.
    [[nodiscard]] bool is_narrow() const { return range() < allow::same_normal / 4; }

    /// Which way its impulse pushes the ball: 1, -1, or 0 if that isn't one of the two.
    [[nodiscard]] double side_of(Index some) const {
        return ball() == some ? 1 : other() == ball_id(some) ? -1 : 0;
    }

    /// The speed by which a unit impulse at `second`, which may be this one, parts this pair, if their
    /// normals are the same.
    [[nodiscard]] double coupling(const Scene& scene, const CrowdContact& second) const {
        const double own = second.side_of(ball()) / scene.balls[ball()].mass;
        return is_wall() ? own : own - second.side_of(other().index) / scene.balls[other().index].mass;
    }
};

}  // namespace carom
