// Scenes that differ from another in one respect, for the shrinker and for telling what a failure needs.
#pragma once

#include <carom/props/model/outcome.hpp>

namespace carom {

/// The forces and losses, and the ways in which balls can be unlike. `without` takes each of them.
inline constexpr std::array ingredients{Trait::gravity,    Trait::thrust, Trait::deceleration,
                                        Trait::stop_speed, Trait::drag,   Trait::damping,
                                        Trait::masses,     Trait::radii,  Trait::inelastic};

Scene without(Scene scene, Trait ingredient);

/// With each ball moved out of what it starts in, by the shortest way.
Scene parted(Scene scene);

Scene shifted(const Scene& scene, Vec2 shift);

/// And the springs too, so that the motion is the same.
Scene with_masses_scaled(Scene scene, double factor);

/// With every speed multiplied and every time divided.
Scene at_pace(Scene scene, double factor);
/// The same with the forces and losses to match, so that the balls take the same paths.
Scene in_slow_motion(Scene scene, double factor);

/// A guilty ball as it comes at a wall or another ball, were it to fly straight until the finding.
struct Onset {
    Index ball = 0;
    Vec2 velocity;  ///< Less the other's.
    Vec2 normal;    ///< Unit length, pointing at the ball.
    Vec2 surface;   ///< The point of the other that is nearest to it.
    Vec2 middle;    ///< Of the other.
};

/// Nothing unless the finding is about one ball and one other thing.
std::optional<Onset> onset_of(const Scene& scene, const Finding& finding);

/// With the ball coming straight along the normal.
Scene head_on(Scene scene, const Onset& onset);

/// With the scene's only wall replaced by another that the ball meets in the same way.
Scene with_other_wall(const Scene& scene, const Onset& onset, bool is_box, bool at_corner);

}  // namespace carom
