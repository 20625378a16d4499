#pragma once

#include <carom/props/search/batch/seeds.hpp>
#include <carom/props/search/limits/axis.hpp>
#include <carom/props/search/shrink/shrink.hpp>

namespace carom {

/// The tables that are played at each level.
struct LimitSearch {
    Brief brief;
    std::vector<const Family*> families;
    SeedRange seeds;
    Skips skip;
    unsigned jobs = 1;
    std::function<void(double level)> on_level;
};

struct Limit {
    std::optional<double> held;    ///< The highest level that held and lies below every failure seen.
    std::uint64_t tables = 0;      ///< Played at that level.
    std::optional<Shrunk> beyond;  ///< The mildest failure seen; none if the highest level held.
};

/// Doubles the level until a table fails, then comes down until a level holds. The result doesn't depend
/// on the number of jobs. Throws `Interrupted`.
Limit find_limit(const Axis& axis, const LimitSearch& search, RemotePlayer& player);

}  // namespace carom
