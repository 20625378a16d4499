#pragma once

#include <carom/props/search/batch/baseline.hpp>
#include <carom/props/search/workers/engine_spec.hpp>

namespace carom {

/// What a batch is to play. Its tables are numbered from 0: seed by seed, and family by family within a seed.
struct Plan {
    EngineSpec engine;
    Declaration declared;  ///< As the engine gave it.
    Brief brief;
    std::vector<const Family*> families;
    SeedRange seeds;
    Shard shard;
    Skips skip;
    bool once = false;
    bool fail_fast = false;
    /// Some bugs are known or accepted. Only a whole run tells which bug a finding is, so none ends it early.
    bool excuses_bugs = false;
    bool patient =
        false;  ///< The user chose how much to play, so crashes and a few hangs are no reason to stop.
    double seconds = infinity;
    unsigned jobs = 1;
    const Baseline* baseline = nullptr;  ///< To compare with.
    bool record = false;                 ///< Whether to keep a record of every table.

    /// If the run takes its seeds from a baseline: the one whose gaps it leaves unplayed too.
    const Baseline* pattern = nullptr;

    [[nodiscard]] bool leaves_out(const Family& family, std::uint64_t seed) const {
        const FamilyBaseline* recorded = pattern ? pattern->current(family, brief) : nullptr;
        return recorded != nullptr && pattern->find(*recorded, seed) == nullptr;
    }

    [[nodiscard]] std::uint64_t table_count() const {
        return (shard.turn_from(seeds.last + 1) - shard.turn_from(seeds.first)) * families.size();
    }

    [[nodiscard]] std::uint64_t seed_of(std::uint64_t table) const {
        return shard.seed_at(shard.turn_from(seeds.first) + table / families.size());
    }

    /// The seeds of which nothing is left to this shard after its first `tables` tables.
    [[nodiscard]] SeedRange seeds_done(std::uint64_t tables) const {
        const std::uint64_t next = seed_of(tables);
        return next == seeds.first ? SeedRange{} : SeedRange{seeds.first, std::min(seeds.last, next - 1)};
    }
};

}  // namespace carom
