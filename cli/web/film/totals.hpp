#pragma once

#include <carom/cli/web/film/replay.hpp>

namespace carom::web {

/// Sums over the balls on the table, at the same list of times.
struct Totals {
    std::vector<double> times;
    /// Kinetic, in springs, and against gravity and thrust, the last counted from its lowest value.
    std::vector<double> energy;
    std::vector<double> momentum_x;
    std::vector<double> momentum_y;
};

/// At `samples` even times, and on both sides of each finding and, if they are no more, of each impact.
Totals totals_of(const Replay& replay, int samples);

}  // namespace carom::web
