// What an engine may fairly be asked. Families deal within these limits, and the shrinker and the fuzzers
// keep to them.
#pragma once

namespace carom {

/// Without `continuous`, in pixel-like units.
namespace stepping {
inline constexpr double least_radius = 10;
inline constexpr double most_radius = 40;
inline constexpr double mass_ratio = 4;
inline constexpr double overlap = 0.5;   ///< At the start, in radii of the smaller ball.
inline constexpr double thickness = 30;  ///< Of a box: that of the game's cushions.
inline constexpr double force = 1000;    ///< Gravity plus thrust, per second squared.
}  // namespace stepping

/// In radians of a spring's swing, or e-foldings of a decay: the most that a step may span.
inline constexpr double most_stepped_rate = 0.05;
inline constexpr double most_exact_rate = 30;
/// In smallest radii for each step squared: the strongest acceleration that is worth trying.
inline constexpr double most_stepped_pull = 0.01;
inline constexpr double most_exact_pull = 100;

}  // namespace carom
