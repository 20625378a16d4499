#include <carom/props/process/interrupt.hpp>
#include <carom/props/search/batch/batch.hpp>

namespace carom {
namespace {

/// Long enough to hide the messages, and short enough that all workers end together.
constexpr double block_seconds = 0.025;
/// Bounds memory while one worker is stuck on an early table.
constexpr std::size_t waiting_results_a_job = 32;
/// Each costs a new process.
constexpr std::uint64_t crashes_tolerated = 20;
constexpr std::uint64_t timeouts_tolerated = 2;
constexpr double seconds_of_timeouts_tolerated = 30;

}  // namespace

Batch::Batch(const Plan& plan, std::vector<Tally*> tallies, Buckets& buckets)
    : plan_(plan), tallies_(std::move(tallies)), buckets_(buckets), start_(seconds_now()) {
    hands_.resize(std::min<std::uint64_t>(plan.jobs, plan.table_count() / plan.families.size()));
    put_back({0, plan.table_count()});
}

Ending Batch::step() {
    hand_out();
    std::vector<Process*> busy;
    for (Hand& hand : hands_) {
        if (hand.block) busy.push_back(&hand.worker->process());
    }
    if (!busy.empty()) Process::wait_for_any(busy, block_seconds);
    try {
        for (Hand& hand : hands_) {
            if (hand.block && hand.worker->process().has_news()) collect(hand);
        }
    } catch (const Interrupted&) {
        // What was collected still counts.
    }
    add_in_order();
    if (ending_ == Ending::running && done_ == plan_.table_count()) ending_ = Ending::done;
    if (ending_ == Ending::running && interrupted()) ending_ = Ending::interrupted;
    if (ending_ == Ending::running && time_is_up() && done_ > 0 && done_ % plan_.families.size() == 0) {
        ending_ = Ending::time;
    }
    if (ending_ == Ending::running) hand_out();
    return ending_;
}

std::optional<Block> Batch::next_block() {
    if (unplayed_.empty()) return std::nullopt;
    const Block rest = unplayed_.begin()->second;
    if (rest.begin != done_ && waiting_.size() >= waiting_results_a_job * hands_.size()) return std::nullopt;
    unplayed_.erase(unplayed_.begin());
    const std::uint64_t families = plan_.families.size();
    const Block block{rest.begin, std::min(rest.end, (rest.begin / families + block_seeds_) * families)};
    put_back({block.end, rest.end});
    return block;
}

void Batch::put_back(Block block) {
    if (block.begin < block.end) unplayed_[block.begin] = block;
}

void Batch::hand_out() {
    for (Hand& hand : hands_) {
        if (hand.block) continue;
        hand.block = next_block();
        if (!hand.block) continue;
        if (!hand.worker) {
            hand.worker.emplace(plan_.engine, [&](WorkerContext& context) { play_blocks(plan_, context); });
        }
        send_block(*hand.worker, *hand.block);
    }
}

void Batch::collect(Hand& hand) {
    if (!hand.started) {
        if (hand.worker->declaration() != plan_.declared) {
            throw RunError("the engine described itself differently when it was started again");
        }
        hand.started = true;
        return;
    }
    try {
        BlockResult result = receive_result(*hand.worker);
        const double seeds = double(result.played.end - result.played.begin) / double(plan_.families.size());
        const double fitting = seeds * block_seconds / std::max(result.seconds, 1e-6);
        block_seeds_ = std::uint64_t(std::clamp(fitting, 1.0, 4 * double(block_seeds_)));
        put_back({result.played.end, hand.block->end});
        waiting_[result.played.begin] = std::move(result);
    } catch (const EngineFailure& failure) {
        recover(hand, failure);
    }
    hand.block.reset();
}

void Batch::recover(Hand& hand, const EngineFailure& failure) {
    const Block block = *hand.block;
    const std::uint64_t place = hand.worker->process().vitals().place;
    // A worker that died between tables, or wrote over its vitals, leaves the blame to the first.
    const std::uint64_t table = block.begin < place && place <= block.end ? place - 1 : block.begin;
    put_back({block.begin, table});
    put_back({table + 1, block.end});
    waiting_[table] = result_of(plan_, table, failure);
    block_seeds_ = std::max<std::uint64_t>(1, block_seeds_ / 2);
    hand.worker.reset();
    hand.started = false;
}

void Batch::add_in_order() {
    while (ending_ == Ending::running && waiting_.contains(done_)) {
        const BlockResult result = std::move(waiting_.extract(done_).mapped());
        for (std::size_t i = 0; i < tallies_.size(); ++i) tallies_[i]->add(result.tallies[i]);
        records_.insert(records_.end(), result.records.begin(), result.records.end());
        add_buckets(buckets_, result.buckets);
        done_ = result.played.end;
        crashes_ += result.crashed ? 1 : 0;
        timeouts_ += result.timed_out ? 1 : 0;
        if (done_ == plan_.table_count()) return;
        if (result.timed_out && time_is_up()) ending_ = Ending::time;
        if (result.timed_out && hangs_too_often()) ending_ = Ending::hangs;
        if (!plan_.patient && crashes_ > crashes_tolerated) ending_ = Ending::crashes;
        if (plan_.fail_fast && result.failing) ending_ = Ending::first_finding;
    }
}

bool Batch::hangs_too_often() const {
    if (timeouts_ <= timeouts_tolerated || (plan_.patient && 2 * timeouts_ <= done_)) return false;
    return double(timeouts_) * plan_.engine.timeout >= seconds_of_timeouts_tolerated;
}

bool Batch::time_is_up() const { return seconds_now() - start_ >= plan_.seconds; }

}  // namespace carom
