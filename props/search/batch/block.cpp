#include <carom/props/process/interrupt.hpp>
#include <carom/props/search/batch/block.hpp>
#include <carom/props/search/workers/archive.hpp>

#include <fmt/format.h>
#include <cereal/types/map.hpp>

namespace carom {

template <class Archive>
void serialize(Archive& archive, Failure& failure) {
    archive(failure.count, failure.seed, failure.finding);
}

template <class Archive>
void serialize(Archive& archive, SomeTables& tables) {
    archive(tables.count, tables.first);
}

template <class Archive>
void serialize(Archive& archive, Tally& tally) {
    archive(tally.tables, tally.shots, tally.failed, tally.digest, tally.checked, tally.strain,
            tally.contacts, tally.failures, tally.baseline.tables, tally.baseline.moved, tally.baseline.known,
            tally.baseline.gone);
}

template <class Archive>
void serialize(Archive& archive, Bucket& bucket) {
    archive(bucket.tables, bucket.opened, bucket.is_excused, bucket.slowest, bucket.seed, bucket.family,
            bucket.finding);
}

template <class Archive>
void serialize(Archive& archive, BlockResult& result) {
    archive(result.played, result.tallies, result.records, result.buckets, result.seconds, result.timed_out,
            result.crashed, result.failing);
}

namespace {

/// A block that takes this long is handed back unfinished, so that its findings reach the disk.
constexpr double longest_block_seconds = 0.25;
/// Reading the clock costs a hundredth of the quickest tables.
constexpr std::uint64_t seeds_between_clocks = 8;

/// Adds up the tables of one block.
class BlockCounter {
  public:
    BlockCounter(const Plan& plan, std::uint64_t begin) : plan_(plan) {
        result.played = {begin, begin};
        result.tallies.resize(plan.families.size());
        for (const Family* family : plan.families) {
            salts_.push_back(hash_of(family->name));
            baselines_.push_back(plan.baseline ? plan.baseline->current(*family, plan.brief) : nullptr);
        }
    }

    void count(std::size_t family, std::uint64_t seed, const Outcome& outcome) {
        Tally& tally = result.tallies[family];
        const std::uint64_t digest = Random(outcome.digest ^ salts_[family], seed).next();
        tally.count(outcome, digest);
        ++result.played.end;
        if (plan_.record) result.records.push_back(record_of(outcome, digest));

        Properties excused;
        if (baselines_[family] != nullptr) {
            excused = compare(*plan_.baseline, *baselines_[family], seed, record_of(outcome, digest),
                              tally.baseline);
            result.failing |= tally.baseline.moved.count > 0;
        }
        if (outcome.findings.empty()) return;
        add_findings(result.buckets, outcome, plan_.families[family]->name, seed,
                     plan_.brief.engine.max_speed, excused);
        for (Finding finding : outcome.findings) {
            result.timed_out |= finding.property == Property::hang && !is_builtin(plan_.engine);
            result.crashed |= finding.property == Property::crash;
            if (excused.has(finding.property)) continue;
            finding.signature = bucket_of(finding, plan_.brief.engine.max_speed);
            tally.add_failure(seed, finding);
            result.failing |= !plan_.excuses_bugs;
        }
    }

    void pass_over() {
        ++result.played.end;
        if (plan_.record) result.records.emplace_back();
    }

    BlockResult result;

  private:
    const Plan& plan_;
    std::vector<std::uint64_t> salts_;
    std::vector<const FamilyBaseline*> baselines_;
};

const Outcome& play_table(const Plan& plan, const Family& family, std::uint64_t seed, Scene& scene,
                          WorkerContext& context) {
    try {
        deal_table(family, seed, plan.brief, scene);
        return context.play(scene, {.skip = plan.skip, .rerun = !plan.once && reruns_in_batch(seed)});
    } catch (const RunError& error) {
        throw RunError(fmt::format("family {}, seed {}: {}", family.name, seed, error.what()));
    }
}

BlockResult play_block(const Plan& plan, Block block, Scene& scene, WorkerContext& context) {
    const double start = seconds_now();
    BlockCounter counter(plan, block.begin);
    BlockResult& result = counter.result;
    std::size_t family = block.begin % plan.families.size();
    std::uint64_t seed = plan.seed_of(block.begin);
    for (std::uint64_t table = block.begin, seeds = 0; table < block.end; ++table) {
        context.parent.vitals().place.store(table + 1, std::memory_order_relaxed);
        if (plan.leaves_out(*plan.families[family], seed)) {
            counter.pass_over();
        } else {
            counter.count(family, seed, play_table(plan, *plan.families[family], seed, scene, context));
        }
        if (result.timed_out || result.crashed || (plan.fail_fast && result.failing)) break;
        if (++family < plan.families.size()) continue;
        family = 0;
        seed = plan.seed_of(table + 1);
        if (++seeds % seeds_between_clocks == 0 && seconds_now() - start > longest_block_seconds) break;
    }
    context.parent.vitals().place = 0;
    result.seconds = seconds_now() - start;
    return std::move(result);
}

}  // namespace

void play_blocks(const Plan& plan, WorkerContext& context) {
    Scene scene;
    Block block;
    while (auto request = context.parent.receive()) {
        unpack_all(std::move(*request), block);
        context.parent.send(pack(play_block(plan, block, scene, context)));
    }
}

void send_block(Worker& worker, Block block) { worker.send(pack(block)); }

BlockResult receive_result(Worker& worker) {
    BlockResult result;
    unpack_all(worker.receive().value(), result);
    return result;
}

BlockResult result_of(const Plan& plan, std::uint64_t table, const EngineFailure& failure) {
    BlockCounter counter(plan, table);
    counter.count(table % plan.families.size(), plan.seed_of(table), outcome_of(failure, plan.skip));
    return std::move(counter.result);
}

}  // namespace carom
