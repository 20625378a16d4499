#pragma once

#include <carom/props/search/batch/plan.hpp>
#include <carom/props/search/bugs/buckets.hpp>
#include <carom/props/search/workers/worker.hpp>

namespace carom {

/// The tables of a plan from `begin` up to, but not including, `end`.
struct Block {
    std::uint64_t begin = 0;
    std::uint64_t end = 0;
};

struct BlockResult {
    Block played;                      ///< It may end before the block that was asked for.
    std::vector<Tally> tallies;        ///< One for each family of the plan.
    std::vector<TableRecord> records;  ///< One for each table, if the plan says so.
    Buckets buckets;
    double seconds = 0;
    bool timed_out = false;  ///< An outside engine hung on the last table.
    bool crashed = false;    ///< It died on the last table.
    bool failing = false;    ///< Some table failed, or differs from the baseline.
};

/// A worker's job: plays each block that it is sent, with one more than the number of the table that it is
/// on as the `place` of its vitals, and 0 between blocks.
void play_blocks(const Plan& plan, WorkerContext& context);

void send_block(Worker& worker, Block block);
/// Throws as `Worker::receive` does.
BlockResult receive_result(Worker& worker);

/// The result of one table that took its worker with it.
BlockResult result_of(const Plan& plan, std::uint64_t table, const EngineFailure& failure);

}  // namespace carom
