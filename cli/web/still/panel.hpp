#pragma once

#include <carom/cli/web/film/framing.hpp>
#include <carom/cli/web/still/sheet.hpp>

namespace carom::web {

/// One view of a replay: the paths from one time to another, and the balls at the second.
struct Panel {
    Box frame;  ///< Pixels.
    Box view;   ///< Scene units. All of it is shown.
    double from = 0;
    double to = 0;
    std::string caption;
    double sequel =
        0;  ///< The paths go on for so many seconds more, to an outline, and the ghosts with them.
    std::optional<Box> inset;  ///< What another panel shows larger, in scene units.
};

/// Pixels for each scene unit.
double scale_of(const Panel& panel);

/// The ball's start, if by `time` it has too little path to show which way it came.
std::optional<Key> unseen_approach(const Replay& replay, Index ball, double time);

void draw_panel(Sheet& sheet, const Panel& panel, const Replay& replay);

}  // namespace carom::web
