#pragma once

#include <carom/core/scene/scene.hpp>

#include <span>

namespace carom {

/// Where a sunk ball 0 comes back: the spot nearest to the scene's `home` that is clear of the other balls,
/// the walls and the pockets, with no wall between it and home. Nothing if there is no home or no such spot.
std::optional<Vec2> return_spot(const Scene& scene, std::span<const BallState> balls);

}  // namespace carom
