#pragma once

#include <carom/cli/web/film/replay.hpp>

// Where and when to look, for the picture and the page alike.
namespace carom::web {

/// The place and time of one finding.
struct Spot {
    double time = 0;  ///< Seconds, inside the film.
    double lead = 0;  ///< Seconds in which the guilty balls move a few radii.
    /// Seconds more to show, if the guilty balls haven't yet visibly parted from their ghosts.
    double sequel = 0;
    std::optional<Box> box;  ///< Where they are around that time, if any are named.
};

Spot spot_of(const Finding& finding, const Replay& replay);

/// The table and the motion near it, up to any failure. A ball that flies off doesn't shrink the rest to a
/// dot.
Box whole_view(const Replay& replay);

/// Scenes are drawn with y down, as on a screen, unless that would make things fall upwards.
inline bool y_points_up(const Scene& scene) { return scene.physics.gravity.y < 0; }

}  // namespace carom::web
