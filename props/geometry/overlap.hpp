#pragma once

#include <carom/core/scene/scene.hpp>

namespace carom {

/// How deep the scene's balls start in each other and in walls, added up.
double starting_overlap(const Scene& scene);

/// Whether that is more than balls which were meant to touch have.
inline bool starts_overlapping(const Scene& scene) {
    return starting_overlap(scene) > 1e-6 * smallest_radius(scene);
}

}  // namespace carom
