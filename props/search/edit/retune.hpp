#pragma once

#include <carom/props/engines/declaration.hpp>

namespace carom {

/// A scene that was saved before a game's constants changed, on the game's table as it is now: the same
/// places, velocities and shots, and no `expect` block. Nothing if the scene needs no change, or is of
/// another table.
std::optional<Scene> retuned(const Scene& scene, const Declaration& engine);

}  // namespace carom
