#pragma once

#include <carom/core/math/random.hpp>
#include <carom/core/scene/scene.hpp>

#include <span>

namespace carom {

/// A velocity for ball 0 on the game's table: the easiest clear cut into a pocket, or a hard shot at some
/// ball if there is none. Its aim is a little off, so that it never repeats a miss for ever.
Vec2 bot_shot(const Scene& table, std::span<const BallState> balls, Random& random);

}  // namespace carom
