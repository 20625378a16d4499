#include <carom/cli/options/setup_check.hpp>
#include <carom/cli/output/terminal.hpp>
#include <carom/cli/results/print.hpp>
#include <carom/cli/run/evidence.hpp>
#include <carom/cli/run/request.hpp>
#include <carom/cli/run/scene_paths.hpp>
#include <carom/cli/web/report/report.hpp>
#include <carom/props/files/text.hpp>
#include <carom/props/process/interrupt.hpp>
#include <carom/props/search/batch/batch.hpp>
#include <carom/props/search/workers/remote_player.hpp>

#include <fmt/format.h>

namespace carom {
namespace {

constexpr double seconds_between_saves = 5;

using KeptScenes = std::vector<std::pair<std::string, Scene>>;

KeptScenes read_kept_scenes(const RunRequest& request, const Declaration& engine) {
    KeptScenes scenes;
    // Once is enough for the whole run.
    if (request.shard.index > 1) return scenes;
    for (const std::filesystem::path& folder : request.regressions) {
        for (const std::filesystem::path& file : files_at(folder, ".json")) {
            scenes.emplace_back(file, read_playable_scene(file, engine));
        }
    }
    return scenes;
}

class Run {
  public:
    Run(const RunRequest& request, const Plan& plan, const Baseline* baseline)
        : request_(request),
          plan_(plan),
          baseline_(baseline),
          summary_(summary_before(request, plan)),
          evidence_(plan, request.to.out, !request.no_shrink) {}

    Exit complete(const KeptScenes& kept) {
        // A run that is killed must not leave an earlier run's verdict behind.
        save_results(summary_, request_.to.out);
        saved_at_ = seconds_now();
        if (!kept.empty()) replay(kept);
        const Ending ending = plan_.fail_fast && has_failed(summary_) ? Ending::first_finding : play();
        save_summary();
        sort_into_bugs(summary_, [&](const Bucket& bucket) { return evidence_.examine(bucket); });
        for (Bug& bug : summary_.bugs) evidence_.save(bug, scene_label(summary_, bug));
        share_scenes(summary_);
        summary_.ending = interrupted() ? Ending::interrupted : ending;
        if (plan_.record) record_baseline();
        return publish(summary_, request_.to);
    }

  private:
    void replay(const KeptScenes& kept) {
        RemotePlayer player(plan_.engine);
        for (const auto& [file, scene] : kept) {
            summary_.regressions.push_back(
                {file, player.play(scene, {.skip = plan_.skip, .rerun = !plan_.once}).findings});
        }
    }

    Ending play() {
        std::vector<Tally*> tallies;
        for (const Family* family : plan_.families) {
            tallies.push_back(&summary_.families.at(std::string(family->name)).tally);
        }
        Batch batch(plan_, tallies, summary_.buckets);
        const double start = seconds_now();
        Ending ending = Ending::running;
        while (ending == Ending::running) {
            ending = batch.step();
            summary_.played = plan_.seeds_done(batch.tables_done());
            summary_.seconds = seconds_now() - start;
            if (evidence_.save_new(summary_) || seconds_now() - saved_at_ > seconds_between_saves) {
                save_summary();
            }
            show_progress(progress_text(batch.tables_done(), tallies));
        }
        records_ = batch.records();
        note_expected_checks();
        return ending;
    }

    [[nodiscard]] std::string progress_text(std::uint64_t done, const std::vector<Tally*>& tallies) const {
        std::uint64_t failed = 0;
        for (const Tally* tally : tallies) failed += tally->failed;
        const double rate = double(done) / summary_.seconds;
        const bool endless = plan_.seeds.last == max_seed;
        const double by_count = endless || done == 0 ? infinity : double(plan_.table_count() - done) / rate;
        const double left = std::max(0.0, std::min(by_count, plan_.seconds - summary_.seconds));
        return fmt::format("{}{} tables, {} failed, {} a second{}", with_commas(done),
                           endless ? "" : " of " + with_commas(plan_.table_count()), with_commas(failed),
                           with_commas(std::uint64_t(rate)),
                           left < infinity ? ", " + duration_text(left) + " left" : "");
    }

    void note_expected_checks() {
        if (!plan_.baseline) return;
        for (const Family* family : plan_.families) {
            if (const FamilyBaseline* recorded = plan_.baseline->current(*family, plan_.brief)) {
                summary_.baseline->expected.bits |=
                    checks_applied(*plan_.baseline, *recorded, summary_.played).bits;
            }
        }
    }

    void record_baseline() {
        if (summary_.ending > Ending::time || summary_.played.size() == 0) {
            return note("The run was cut short, so no baseline is recorded.");
        }
        refuse_empty_pass(summary_);
        Baseline baseline = empty_baseline(request_, plan_, summary_.played);
        for (std::size_t i = 0; i < plan_.families.size(); ++i) {
            FamilyBaseline& family = baseline.families[std::string(plan_.families[i]->name)];
            for (std::uint64_t turn = 0; turn < baseline.seeds.size(); ++turn) {
                family.append(baseline.seeds.first + turn, records_.at(turn * plan_.families.size() + i));
            }
        }
        baseline.bugs.emplace();
        for (const Bug& bug : summary_.bugs) {
            baseline.bugs->push_back(as_known(bug, baseline.seeds.size()));
        }
        if (baseline_) refuse_to_spoil(request_, *baseline_, baseline);
        write_file(request_.baseline, baseline_text(baseline_ ? merged(*baseline_, baseline) : baseline));
        say(fmt::format("Recorded {}, with {} as known.", request_.baseline.string(),
                        counted(summary_.bugs.size(), "bug")));
        for (Bug& bug : summary_.bugs) bug.standing = std::max(bug.standing, Standing::known);
    }

    void save_summary() {
        write_file(request_.to.out / summary_file, summary_text(summary_));
        saved_at_ = seconds_now();
    }

    const RunRequest& request_;
    const Plan& plan_;
    const Baseline* baseline_;  ///< To compare with, or to update.
    Summary summary_;
    Evidence evidence_;
    std::vector<TableRecord> records_;
    double saved_at_ = 0;
};

/// If the engine won't start, an earlier run's results must not pass for this one's.
Declaration meet_or_mark_unfinished(const RunRequest& request) {
    try {
        return meet_engine(request.engine, !request.no_setup_check);
    } catch (const InputError&) {
        throw;
    } catch (...) {
        if (exists(request.to.out / summary_file) || exists(request.to.out / web::report_file)) {
            save_results({.engine = request.engine, .shard = request.shard}, request.to.out);
        }
        throw;
    }
}

}  // namespace

Exit run_batch(const RunRequest& request) {
    const FolderLock lock(request.to.out);
    claim_results(request.to, request.engine.name, request.update_baseline ? request.baseline : "");
    const std::optional<Baseline> stored = baseline_for(request);
    const Baseline* baseline = stored ? &*stored : nullptr;
    const Declaration engine = meet_or_mark_unfinished(request);
    const Plan plan = plan_for(request, engine, baseline);
    return Run(request, plan, baseline).complete(read_kept_scenes(request, engine));
}

}  // namespace carom
