#pragma once

#include <carom/core/exact/world.hpp>
#include <carom/core/math/simd.hpp>

#include <bit>

namespace carom::exact {

/// Takes as much off the front of the list as one call of `cull` can handle.
inline std::span<const Index> take_batch(std::span<const Index>& list) {
    const auto batch = list.first(std::min<std::size_t>(list.size(), 32));
    list = list.subspan(batch.size());
    return batch;
}

/// Sets bit i if `fixtures[i]` may reach into the box.
inline std::uint32_t cull(const World& world, const Box& box, std::span<const Index> fixtures) {
    std::uint32_t bits = 0;
    for (std::size_t i = fixtures.size(); i-- > 0;) {
        bits = 2 * bits + std::uint32_t(count_meeting(box, world.colliders[fixtures[i]].extent));
    }
    return bits;
}

/// Sets bit i if the ball may hit `others[i]`: they close on a line that passes within reach, or their paths
/// curve differently. Most neighbours fail this, and which ones can't be predicted, so it has no branches.
template <bool Straight>
[[gnu::always_inline]] inline std::uint32_t cull(const World& world, const Path& path, double radius,
                                                 std::span<const Index> others) {
    const SimdVec2 start = simd_of(path.start);
    const SimdVec2 velocity = simd_of(path.velocity);
    const SimdVec2 acceleration = simd_of(path.acceleration);
    SimdMask bits{1, 2};
    SimdMask found{};
    for (std::size_t i = 0; i < others.size(); i += 2, bits <<= 2) {
        const Disk& first = world.disks[others[i]];
        const Disk& second = world.disks[others[std::min(i + 1, others.size() - 1)]];
        const Simd since = world.now - Simd{first.path.from, second.path.from};
        SimdVec2 their_velocity = simd_of(first.path.velocity, second.path.velocity);
        SimdVec2 their_move = since * their_velocity;
        SimdMask curved{};
        if constexpr (!Straight) {
            const SimdVec2 theirs = simd_of(first.path.acceleration, second.path.acceleration);
            their_move = since * (their_velocity + since / 2 * theirs);
            their_velocity = their_velocity + since * theirs;
            curved = (theirs.x != acceleration.x) | (theirs.y != acceleration.y);
        }
        const SimdVec2 offset = start - (simd_of(first.path.start, second.path.start) + their_move);
        const SimdVec2 closing = velocity - their_velocity;
        const Simd reach = radius + Simd{first.radius, second.radius};
        const Simd miss = cross(offset, closing);
        found |=
            bits &
            (curved | ((dot(offset, closing) < 0) & (miss * miss < dot(closing, closing) * (reach * reach))));
    }
    return std::uint32_t((found[0] | found[1]) & ((std::int64_t{1} << others.size()) - 1));
}

}  // namespace carom::exact
