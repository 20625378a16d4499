#pragma once

#include <carom/core/bounce.hpp>
#include <carom/props/engines/declaration.hpp>
#include <carom/props/engines/fair_limits.hpp>
#include <carom/props/geometry/distance.hpp>

// A finding counts against an engine only on a scene that the engine claims to handle. Whatever makes or
// edits scenes outside the families measures them here.
namespace carom {

/// How hard a scene is on an engine. Each figure is harder when it is larger.
struct Demands {
    double speed = 0;       ///< The fastest starting velocity or shot.
    double travel = 0;      ///< How many of the smallest radii that speed covers in a step.
    double smallness = 0;   ///< One over the smallest radius.
    double bigness = 0;     ///< The largest radius.
    double mass_ratio = 0;  ///< The heaviest ball over the lightest.
    double overlap = 0;     ///< The most of `overlap_load` at the start.
    double thinness = 0;    ///< One over the shortest side of a box.
    double force = 0;       ///< The strongest gravity plus thrust, in scene units per second squared.
};

Demands demands_of(const Scene& scene);

/// The most that may be asked of an engine, by what it declares.
Demands demands_allowed(const Declaration& engine);

/// The harder of each figure.
Demands harder(const Demands& a, const Demands& b);

/// Whether no figure is beyond its limit by more than rounding.
bool within(const Demands& demands, const Demands& limit);

double top_speed(const Scene& scene);
double mass_ratio(const Scene& scene);

/// In radii of the smaller ball, as are all depths here.
double deepest_overlap(const Scene& scene);

/// The most that the depths of one ball's overlaps add up to. That is how deep it gets in one thing when it
/// is pushed out of the others, so a ball in too narrow a slot is beyond any engine that pushes.
double overlap_load(const Scene& scene);

/// Multiplies every starting velocity and shot.
void scale_speeds(Scene& scene, double factor);

}  // namespace carom
