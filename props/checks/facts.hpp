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
    double slack = 0;         ///< Of the change in velocity, across the normal.
    double normal_slack = 0;  ///< Of its part along the normal.
    double resting = 0;       ///< A rebound up to this may be resting contact, or come of a pile-up.
};

/// Numbers from `low` to `high`; none if that is lower.
struct Span {
    double low = -infinity;
    double high = infinity;

    [[nodiscard]] bool empty() const { return high < low; }
    void narrow(Span other, double unit = 1) {
        *this = {std::max(low, other.low / unit), std::min(high, other.high / unit)};
    }
};

/// The gap at which all slow impacts so far can have come, negative inside, on three accounts of it.
struct Sizing {
    Span share;   ///< Of the radii of the balls that meet, as when they have another size.
    Span fixed;   ///< In scene units, as with a skin or a slop.
    Span scaled;  ///< In radii of the smaller ball, as with a slop that suits it.
};

/// Balls that met, before and after.
struct Exchange {
    Culprits balls;
    Vec2 momentum_change;
    double momentum_slack = infinity;  ///< Infinite if a wall or a pocket took part.
    double energy = 0;                 ///< Kinetic, before.
    double energy_change = 0;
    double blur = 0;  ///< The part of both slacks that is not the work of forces.
    double gain_slack = 0;
    double loss_slack = infinity;  ///< Infinite if there was something to lose energy to.
};

/// Several contacts in one frame, beside what impulses along their normals can do.
struct CrowdedImpact {
    Culprits balls;
    double misfit = 0;  ///< A speed: the part of the balls' changes that no such impulses explain.
    double misfit_slack = 0;
    double loss = 0;              ///< Of kinetic energy.
    double most_loss = infinity;  ///< What the restitutions take with these impulses, in any order.
    double loss_slack = 0;
    bool follows_braking = false;  ///< Its bounce may give back what the frame before took.
    /// A contact that rebounds wrongly, whatever the others did to it.
    std::optional<LoneImpact> stray;
};

/// How far contacts put something from every place that they could lawfully have left it in.
struct Placing {
    Culprits balls;
    double stray = 0;
    double slack = 0;
};

/// Mechanical energy that has come from nowhere since some moment.
struct Surplus {
    Index ball = 0;    ///< The one with the most energy.
    double since = 0;  ///< Seconds.
    double gained = 0;
    double burnt = 0;  ///< What impacts have used up meanwhile, and so must have been supplied as well.
    double slack = 0;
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
