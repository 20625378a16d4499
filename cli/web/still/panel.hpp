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
    std::optional<Box> inset;  ///< What another panel shows larger, in scene units.
};

/// Pixels for each scene unit.
double scale_of(const Panel& panel);

void draw_panel(Sheet& sheet, const Panel& panel, const Replay& replay);

}  // namespace carom::web
