#pragma once

#include <carom/core/exact/world.hpp>

namespace carom::exact {

/// How far ahead a ball is predicted, and what it may meet on the way.
struct Candidates {
    std::span<const Index> balls;
    double lookahead_end = infinity;  ///< A value of `s`.
    bool clear_of_fixtures = false;
};

/// In a small scene a ball looks at everything, as far ahead as its leg goes.
inline Candidates whole_candidates(const World& world) { return {world.surroundings.all_balls()}; }

/// In a large one it goes one lookahead at a time, and gets the box around that lookahead as its fat box. The
/// balls are listed in `room`, which must be as long as the fat boxes ask.
template <bool Straight>
[[gnu::noinline]] Candidates lookahead_candidates(World& world, Index ball, Index* room) {
    const Detail& detail = world.details[ball];
    if (detail.sunk) return {};
    const double radius = world.disks[ball].radius;
    const Path path = world.path_from_now<Straight>(ball);
    const double lookahead_end = world.now + detail.lookahead.time_on(path, radius);
    const double span = std::min({detail.end, lookahead_end, world.horizon}) - world.now;
    const Box fat_box = swept_by<Straight>(path, span, radius);
    const Index* const end = world.surroundings.fat_boxes().move(ball, fat_box, room);
    if (world.surroundings.outgrows_cache()) {
        for (const Index* other = room; other != end; ++other) __builtin_prefetch(&world.disks[*other]);
    }
    return {{room, end}, lookahead_end, world.surroundings.is_clear(fat_box)};
}

}  // namespace carom::exact
