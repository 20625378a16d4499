#pragma once

#include <carom/props/reruns/rerun.hpp>

// `determinism` promises that a second run of the scene ends on the same bits. Both runs are in one process,
// so it can't see what differs between processes or machines; a baseline does.
namespace carom {

inline void check_determinism(Verdict& verdict, Rerun& rerun, const Outcome& first) {
    const Outcome& second = rerun.play(verdict.scene());
    if (!verdict.breaks(Property::determinism, second.digest != first.digest)) return;
    const Difference difference = difference_between(first.balls, second.balls);
    if (difference.size > 0) {
        verdict.fail(Breach::unrepeatable, difference.ball,
                     "At the end of a second run of the same scene, {who} {0}.", in_words(difference));
    } else {
        verdict.fail(Breach::unrepeatable, {},
                     "The scene ended {when}, and a second run of it at t = {0:.17g} s.", second.time);
    }
}

}  // namespace carom
