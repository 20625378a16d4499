#pragma once

#include <carom/cli/options/options.hpp>
#include <carom/cli/results/results.hpp>
#include <carom/props/search/batch/plan.hpp>

namespace carom {

/// The options of `carom run`.
struct RunRequest {
    EngineSpec engine;
    TableChoice tables;
    std::optional<SeedRange> seeds;
    double seconds = infinity;
    Shard shard;
    unsigned jobs = 1;
    Skips skip;
    std::vector<std::string> accepted;
    bool once = false;
    bool fail_fast = false;
    bool no_shrink = false;
    bool no_setup_check = false;
    Destinations to;
    std::filesystem::path baseline;
    bool update_baseline = false;
    bool ignore_motion = false;
    std::vector<std::filesystem::path> regressions;
};

/// All of `carom run`: the kept scenes, the batch, confirming and shrinking, and the reports.
Exit run_batch(const RunRequest& request);

/// The baseline to compare with or to update, if there is one. Throws `InputError`.
std::optional<Baseline> baseline_for(const RunRequest& request);

/// Fills in the defaults. Throws `InputError` if the options, the engine and the baseline don't fit together.
Plan plan_for(const RunRequest& request, const Declaration& engine, const Baseline* baseline);

/// What the run would record on these seeds, without its tables.
Baseline empty_baseline(const RunRequest& request, const Plan& plan, SeedRange seeds);

/// Throws `InputError` if recording `fresh` would lose tables of `old`.
void refuse_to_spoil(const RunRequest& request, const Baseline& old, const Baseline& fresh);

/// The summary of a run that has played nothing yet.
Summary summary_before(const RunRequest& request, const Plan& plan);

}  // namespace carom
