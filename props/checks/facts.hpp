#pragma once

#include <carom/props/checks/verdict.hpp>

// What the observers make of legs or frames, and the checks judge. A slack is how far a lawful engine can be
// from the figure beside it, given what the motion shows. Velocities are per second.
namespace carom {

/// How deep a ball got into a ball, a wall or a pocket.
struct Approach {
    Touch touch;
    double depth = 0;
    double allowed = 0;
};

/// One ball against one other thing, with nothing else near enough to matter.
struct LoneImpact {
    Touch touch;
    Vec2 normal;  ///< Unit length, pointing at the ball: the lawful one that fits best.
    Vec2 before;  ///< The ball's velocity less the other's.
    Vec2 after;
    double slack = 0;         ///< Of the change in velocity.
    double normal_slack = 0;  ///< Of its part along the normal.
    double resting = 0;       ///< A rebound up to this may be resting contact, or come of a pile-up.
};

/// Balls that met, before and after.
struct Exchange {
    std::span<const Index> balls;
    Vec2 momentum_change;
    double momentum_slack = infinity;  ///< Infinite if a wall or a pocket took part.
    double energy = 0;                 ///< Kinetic, before.
    double energy_change = 0;
    double gain_slack = 0;
    double loss_slack = infinity;  ///< Infinite if there was something to lose energy to.
};

/// How a ball with nothing near it departed from free flight.
struct Departure {
    Index ball = 0;
    Vec2 expected;  ///< Velocity.
    Vec2 seen;
    double speed_slack = 0;
    Vec2 shift;  ///< From where it should be.
    double shift_slack = 0;
};

}  // namespace carom
