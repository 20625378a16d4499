#pragma once

#include <carom/core/exact/world.hpp>

namespace carom::exact {

/// How far ahead a ball is predicted, and what it may meet on the way.
struct Outlook {
    std::span<const Index> balls;
    double stride_end = infinity;  ///< A value of `s`.
    bool clear_of_fixtures = false;
};

/// In a small scene a ball looks at everything, as far ahead as its leg goes.
inline Outlook whole_outlook(const World& world) { return {world.surroundings.all_balls()}; }

/// In a large one it looks one stride ahead, and gets the box around that stride as its cage. The balls are
/// listed in `room`, which must be as long as the cages ask.
template <bool Straight>
[[gnu::noinline]] Outlook stride_outlook(World& world, Index ball, Index* room) {
    const Detail& detail = world.details[ball];
    if (detail.sunk) return {};
    const double radius = world.disks[ball].radius;
    const Path path = world.path_from_now<Straight>(ball);
    const double stride_end = world.now + detail.stride.time_on(path, radius);
    const double span = std::min({detail.end, stride_end, world.horizon}) - world.now;
    const Box cage = swept_by<Straight>(path, span, radius);
    const Index* const end = world.surroundings.cages().move(ball, cage, room);
    if (world.surroundings.outgrows_cache()) {
        for (const Index* other = room; other != end; ++other) __builtin_prefetch(&world.disks[*other]);
    }
    return {{room, end}, stride_end, world.surroundings.is_clear(cage)};
}

}  // namespace carom::exact
