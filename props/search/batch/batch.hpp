#pragma once

#include <carom/props/search/batch/block.hpp>
#include <carom/props/search/batch/summary.hpp>

#include <list>

namespace carom {

/// Plays a plan on worker processes. Results are added in the order of their tables, so at any moment the
/// tallies are those of the first `tables_done()` tables, whatever the number of workers.
class Batch {
  public:
    /// `tallies` has one for each family of the plan. Their findings may be amended between steps.
    Batch(const Plan& plan, std::vector<Tally*> tallies, Buckets& buckets);

    /// Engines take a moment to exit, so all are told at once.
    ~Batch() {
        for (Hand& hand : hands_) {
            if (hand.worker) hand.worker->process().hang_up();
        }
    }

    /// Works for a moment. Returns `Ending::running` until the batch is over.
    Ending step();

    [[nodiscard]] std::uint64_t tables_done() const { return done_; }
    /// One for each table done, if the plan says so.
    [[nodiscard]] const std::vector<TableRecord>& records() const { return records_; }

  private:
    struct Hand {
        std::optional<Worker> worker;
        bool started = false;
        std::optional<Block> block;
    };

    std::optional<Block> next_block();
    void hand_out();
    void collect(Hand& hand);
    void recover(Hand& hand, const EngineFailure& failure);
    void put_back(Block block);
    void add_in_order();
    [[nodiscard]] bool hangs_too_often() const;
    [[nodiscard]] bool time_is_up() const;

    const Plan& plan_;
    std::vector<Tally*> tallies_;
    Buckets& buckets_;
    std::list<Hand> hands_;
    std::map<std::uint64_t, Block> unplayed_;       ///< By their first table.
    std::map<std::uint64_t, BlockResult> waiting_;  ///< For earlier tables to finish.
    std::vector<TableRecord> records_;
    std::uint64_t done_ = 0;
    std::uint64_t block_seeds_ = 1;
    std::uint64_t timeouts_ = 0;
    std::uint64_t crashes_ = 0;
    double start_;
    Ending ending_ = Ending::running;
};

}  // namespace carom
