#pragma once

#include <carom/props/checks/verdict.hpp>

// `escape` promises that no centre leaves the scene's bounds. It can't see a scene that has none, or a trip
// outside that starts and ends between two frames.
namespace carom {

/// `reach` is the box around where the centre went.
inline void check_escape(Verdict& verdict, Index ball, const Box& reach, double slack) {
    const auto& bounds = verdict.scene().bounds;
    if (!bounds) return;
    const Vec2 beyond = upper(bounds->min - reach.min, reach.max - bounds->max);
    if (verdict.breaks(Property::escape, std::max(beyond.x, beyond.y) > slack)) {
        verdict.fail(Breach::escapes, ball, "{Who} left the bounds {when}, by {0:.4g}.",
                     std::max(beyond.x, beyond.y));
    }
}

}  // namespace carom
