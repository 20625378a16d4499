#pragma once

#include <carom/props/engines/declaration.hpp>

#include <functional>

namespace carom {

/// Says of a part's number whether the part goes.
using Doomed = std::function<bool(Index)>;

/// Also drops their shots and springs, and renumbers the rest.
void erase_balls(Scene& scene, const Declaration& engine, const Doomed& doomed);
void erase_walls(Scene& scene, const Doomed& doomed);

template <class Part>
void erase_parts(std::vector<Part>& parts, const Doomed& doomed) {
    Index kept = 0;
    for (Index i = 0; i < parts.size(); ++i) {
        if (!doomed(i)) parts[kept++] = parts[i];
    }
    parts.resize(kept);
}

/// A game decides each ball's radius, mass and thrust by its number.
void take_kinds_of_ball(Scene& scene, const Scene& table);

}  // namespace carom
