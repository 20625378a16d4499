#pragma once

#include <carom/core/math/random.hpp>

#include <string>

namespace carom {

/// The largest whole number that every JSON reader keeps exactly.
inline constexpr std::uint64_t max_seed = (std::uint64_t{1} << 53) - 1;

/// Both ends included; empty when `last` is below `first`.
struct SeedRange {
    std::uint64_t first = 1;
    std::uint64_t last = 0;

    [[nodiscard]] constexpr std::uint64_t size() const { return last < first ? 0 : last - first + 1; }
    [[nodiscard]] constexpr bool has(std::uint64_t seed) const { return first <= seed && seed <= last; }

    friend constexpr bool operator==(SeedRange, SeedRange) = default;
};

constexpr SeedRange common(SeedRange a, SeedRange b) {
    return {std::max(a.first, b.first), std::min(a.last, b.last)};
}

/// As `--seeds` takes it.
inline std::string to_text(SeedRange seeds) {
    return std::to_string(seeds.first) + ".." + (seeds.last == max_seed ? "" : std::to_string(seeds.last));
}

/// One machine's part of the seeds: one from each turn of `count` consecutive seeds.
struct Shard {
    std::uint64_t index = 1;  ///< From 1.
    std::uint64_t count = 1;

    [[nodiscard]] constexpr std::uint64_t seed_at(std::uint64_t turn) const {
        if (count == 1) return turn;
        // A fixed place in the turn would give one shard all the seeds that are played again.
        return turn * count + (Random(turn).next() % count + index) % count;
    }

    /// The first turn whose seed is at least `seed`.
    [[nodiscard]] constexpr std::uint64_t turn_from(std::uint64_t seed) const {
        const std::uint64_t turn = seed / count;
        return seed_at(turn) < seed ? turn + 1 : turn;
    }

    friend constexpr bool operator==(Shard, Shard) = default;
};

// These throw `InputError`.
SeedRange parse_seeds(std::string_view text);
Shard parse_shard(std::string_view text);

}  // namespace carom
