#pragma once

#include <carom/core/math/random.hpp>
#include <carom/core/scene/scene.hpp>

// The game's table: six pockets and eleven balls.
namespace carom {

inline constexpr Box pool_cloth{{0, 0}, {800, 440}};
inline constexpr Index pool_balls = 11;
inline constexpr double pool_radius = 12;
/// Scene units per second.
inline constexpr double softest_shot = 200;
inline constexpr double hardest_shot = 1050;

/// Gives an empty scene the table's physics, walls, pockets, bounds and home.
void build_pool_table(Scene& scene);

/// Adds the balls, at rest and evenly at random.
void scatter_pool_balls(Scene& scene, Random& random);

}  // namespace carom
