#pragma once

#include <carom/core/exact/world.hpp>
#include <carom/core/twin.hpp>

#include <bit>

namespace carom::exact {

/// Takes as much off the front of the list as one call of `sift` can handle.
inline std::span<const Index> take_batch(std::span<const Index>& list) {
    const auto batch = list.first(std::min<std::size_t>(list.size(), 32));
    list = list.subspan(batch.size());
    return batch;
}

/// Sets bit i if `fixtures[i]` may reach into the box.
inline std::uint32_t sift(const World& world, const Box& box, std::span<const Index> fixtures) {
    std::uint32_t bits = 0;
    for (std::size_t i = fixtures.size(); i-- > 0;) {
        bits = 2 * bits + std::uint32_t(count_meeting(box, world.shapes[fixtures[i]].extent));
    }
    return bits;
}

/// Sets bit i if the ball may hit `others[i]`: they close on a line that passes within reach, or their paths
/// curve differently. Most neighbours fail this, and which ones can't be predicted, so it has no branches.
template <bool Straight>
[[gnu::always_inline]] inline std::uint32_t sift(const World& world, const Path& path, double radius,
                                                 std::span<const Index> others) {
    const TwinVec2 start = twin_of(path.start);
    const TwinVec2 velocity = twin_of(path.velocity);
    const TwinVec2 acceleration = twin_of(path.acceleration);
    TwinMask bits{1, 2};
    TwinMask found{};
    for (std::size_t i = 0; i < others.size(); i += 2, bits <<= 2) {
        const Disk& first = world.disks[others[i]];
        const Disk& second = world.disks[others[std::min(i + 1, others.size() - 1)]];
        const Twin since = world.now - Twin{first.path.from, second.path.from};
        TwinVec2 their_velocity = twin_of(first.path.velocity, second.path.velocity);
        TwinVec2 their_move = since * their_velocity;
        TwinMask curved{};
        if constexpr (!Straight) {
            const TwinVec2 theirs = twin_of(first.path.acceleration, second.path.acceleration);
            their_move = since * (their_velocity + since / 2 * theirs);
            their_velocity = their_velocity + since * theirs;
            curved = (theirs.x != acceleration.x) | (theirs.y != acceleration.y);
        }
        const TwinVec2 offset = start - (twin_of(first.path.start, second.path.start) + their_move);
        const TwinVec2 closing = velocity - their_velocity;
        const Twin reach = radius + Twin{first.radius, second.radius};
        const Twin miss = cross(offset, closing);
        found |=
            bits &
            (curved | ((dot(offset, closing) < 0) & (miss * miss < dot(closing, closing) * (reach * reach))));
    }
    return std::uint32_t((found[0] | found[1]) & ((std::int64_t{1} << others.size()) - 1));
}

}  // namespace carom::exact
