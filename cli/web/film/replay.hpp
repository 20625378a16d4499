#pragma once

#include <carom/cli/web/film/film.hpp>
#include <carom/props/model/outcome.hpp>

namespace carom::web {

/// All that a picture or a page shows of one scene on one engine.
struct Replay {
    Scene scene;
    std::string engine;
    std::vector<Finding> findings;  ///< The one to open on comes first.
    Film film;
    std::optional<Film> ghost;  ///< The other run of the first finding, or else the exact solver's motion.
    std::vector<std::string> skipped;  ///< The checks that were left out.
    std::optional<double> at;          ///< The moment that the user asked to see, in place of the finding's.
};

/// Whether the moment wasn't cropped from the film.
inline bool holds(const Film& film, double time) {
    return film.from <= time && (time <= film.to || film.to == film.scene_end);
}

inline bool has_other_run(const Replay& replay) {
    return !replay.findings.empty() && !replay.findings.front().other_run.empty();
}

/// The moment that the replay is about: the user's, or its first finding's, or else the start.
inline double focus_of(const Replay& replay) {
    return replay.at.value_or(replay.findings.empty() ? 0 : replay.findings.front().time);
}

}  // namespace carom::web
