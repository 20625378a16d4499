#pragma once

#include <carom/core/scene/scene.hpp>
#include <carom/props/model/breach.hpp>

#include <functional>

namespace carom {

using StateOf = std::function<BallState(Index ball)>;

/// Whether a ball at `position` is nearest to a corner or an end of the wall.
bool is_at_corner(const Scene& scene, Index wall, Vec2 position);

/// Of these balls and what is next to them.
Traits traits_around(const Scene& scene, std::span<const Index> balls, const StateOf& state_of);

/// Of all that the scene has. What holds only at a moment, such as `corner`, is never among them.
Traits traits_of(const Scene& scene);

}  // namespace carom
