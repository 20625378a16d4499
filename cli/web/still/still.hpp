#pragma once

#include <carom/cli/web/film/replay.hpp>

namespace carom::web {

/// An SVG of the paths up to the first finding, or of all the film if there is none, with the verdict above
/// and a key below.
std::string still_svg(const Replay& replay);

/// The same for a page that gives the verdict itself, and that fills the empty style element with still.css.
/// The narrow one can be read on a phone.
std::string bare_still_svg(const Replay& replay, bool narrow);

}  // namespace carom::web
