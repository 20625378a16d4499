#pragma once

#include <carom/core/broadphase/neighbours.hpp>
#include <carom/core/scene/collider.hpp>

#include <cassert>

namespace carom {

/// The step solver's state, and the part of its work that no rule changes.
struct StepTable {
    void load(const Scene& loaded);
    void set(Index ball, Vec2 position, Vec2 velocity);
    /// Gives every ball what gravity, thrust and springs add in `dt`.
    void apply_forces(double dt);
    void sink(Index ball);

    /// Moves a ball, and keeps it awake for this step and the next.
    void move(Index ball, Vec2 by) {
        move_awake(ball, by);
        wake(ball);
    }

    void move_awake(Index ball, Vec2 by) {
        assert(!states[ball].sunk);
        states[ball].position += by;
        Marks& mark = marks[ball];
        mark.moved = true;
        mark.roamed += by;
        if (!(std::max(std::abs(mark.roamed.x), std::abs(mark.roamed.y)) < mark.leeway)) renew_fat_box(ball);
    }

    void renew_fat_box(Index ball);

    void wake(Index ball) {
        if (marks[ball].awake) return;
        marks[ball].awake = true;
        awake.push_back(ball);
    }

    struct Marks {
        Vec2 roamed;        ///< Since it was put in the middle of its fat box.
        double leeway = 0;  ///< How far it may roam along an axis.
        bool forced = false;
        bool awake = false;  ///< It is in the list.
        bool moved = false;  ///< In this step.
    };

    const Scene* scene = nullptr;
    bool forced = false;
    std::vector<BallState> states;
    std::vector<Marks> marks;
    /// Only these balls are stepped. One that has lain still for a whole step can't touch anything new.
    std::vector<Index> awake;
    std::vector<Collider> colliders;
    Index walls = 0;          ///< The shapes after these are pockets.
    std::vector<Vec2> kicks;  ///< Scratch for `apply_forces`.
    Neighbours neighbours;
};

}  // namespace carom
