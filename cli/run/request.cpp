#include <carom/cli/run/request.hpp>
#include <carom/props/files/disk.hpp>
#include <carom/props/files/text.hpp>
#include <carom/props/model/errors.hpp>

#include <fmt/format.h>

namespace carom {
namespace {

/// A few seconds' worth. It is a count and not a time, so that every machine plays the same tables.
std::uint64_t default_seed_count(const EngineSpec& engine) {
    if (is_builtin(engine)) return 500;
    return is_command(engine) ? default_exec_seeds : 200;
}

SeedRange seeds_for(const RunRequest& request, const Baseline* baseline) {
    if (request.seeds) return *request.seeds;
    if (request.seconds < infinity) return {baseline ? baseline->seeds.first : 1, max_seed};
    return baseline ? baseline->seeds : SeedRange{1, default_seed_count(request.engine)};
}

/// Without `--family`, a run takes the baseline's families.
TableChoice tables_for(const RunRequest& request, const Baseline* baseline) {
    TableChoice tables = request.tables;
    if (!baseline || !tables.families.empty()) return tables;
    for (const auto& [name, recorded] : baseline->families) {
        tables.families.push_back(family_named(name));
        if (tables.families.back() != nullptr) continue;
        throw InputError(fmt::format("{}: this carom has no family \"{}\"", request.baseline.string(), name));
    }
    return tables;
}

std::optional<Baseline> baseline_to_update(const RunRequest& request) {
    if (request.baseline.empty()) throw InputError("--update-baseline needs --baseline FILE");
    if (request.shard.count > 1) throw InputError("--update-baseline needs the whole run; leave out --shard");
    std::error_code error;
    if (!is_regular_file(request.baseline, error) || is_empty(request.baseline, error)) return std::nullopt;
    try {
        return read_baseline(request.baseline);
    } catch (const InputError& unreadable) {
        throw InputError(fmt::format("{}. Mend it, or delete it to record afresh", unreadable.what()));
    }
}

void fit_to_baseline_limit(Plan& plan) {
    const std::uint64_t most = max_baseline_tables / plan.families.size();
    if (plan.seeds.size() <= most) return;
    if (plan.seconds == infinity) {
        throw InputError(fmt::format("a baseline holds at most {} tables; give fewer --seeds",
                                     with_commas(max_baseline_tables)));
    }
    plan.seeds.last = plan.seeds.first + most - 1;
}

Settings settings_for(const Plan& plan) {
    return settings_of(plan.engine.name, plan.brief, plan.skip, plan.once);
}

}  // namespace

std::optional<Baseline> baseline_for(const RunRequest& request) {
    if (request.update_baseline) return baseline_to_update(request);
    if (request.baseline.empty()) return std::nullopt;
    if (std::error_code error; !exists(request.baseline, error)) {
        throw InputError(
            fmt::format("{}: no such file; record it with --update-baseline", request.baseline.string()));
    }
    Baseline baseline = read_baseline(request.baseline);
    baseline.motion = baseline.motion && !request.ignore_motion;
    return baseline;
}

Baseline empty_baseline(const RunRequest& request, const Plan& plan, SeedRange seeds) {
    Baseline baseline{settings_for(plan), seeds, !request.ignore_motion};
    for (const Family* family : plan.families) {
        baseline.families[std::string(family->name)].version = version_of(*family, plan.brief);
    }
    return baseline;
}

void refuse_to_spoil(const RunRequest& request, const Baseline& old, const Baseline& fresh) {
    if (const auto why = why_unmergeable(old, fresh)) {
        throw InputError(
            fmt::format("{}: the tables that this run leaves out can't be kept, since {}. Record all of "
                        "its families and seeds, or delete it first",
                        request.baseline.string(), *why));
    }
}

Plan plan_for(const RunRequest& request, const Declaration& engine, const Baseline* baseline) {
    Plan plan{.engine = request.engine,
              .declared = engine,
              .brief = brief_for(request.tables, engine),
              .seeds = seeds_for(request, baseline),
              .shard = request.shard,
              .skip = request.skip,
              .once = request.once,
              .fail_fast = request.fail_fast && !request.update_baseline,
              .excuses_bugs = !request.accepted.empty() ||
                              (baseline != nullptr && baseline->bugs && !baseline->bugs->empty()),
              .patient = request.seeds || request.seconds < infinity || baseline != nullptr,
              .seconds = request.seconds,
              .jobs = request.jobs,
              .baseline = request.update_baseline ? nullptr : baseline,
              .record = request.update_baseline,
              .pattern = request.seeds || request.seconds < infinity ? nullptr : baseline};
    const TableChoice tables = tables_for(request, baseline);
    if (const auto why = plan.baseline
                             ? why_incomparable(*baseline, settings_for(plan), tables.families, plan.seeds)
                             : std::nullopt) {
        throw InputError(
            fmt::format("{}: {}. Run it as it was recorded, or record it again with --update-baseline",
                        request.baseline.string(), *why));
    }
    plan.families = choose_families(tables.families, plan.brief, tables.left_out);
    if (plan.record) fit_to_baseline_limit(plan);
    if (plan.record && baseline && plan.seconds == infinity) {
        refuse_to_spoil(request, *baseline, empty_baseline(request, plan, plan.seeds));
    }
    return plan;
}

Summary summary_before(const RunRequest& request, const Plan& plan) {
    Summary summary{.engine = plan.engine,
                    .skip = plan.skip,
                    .settings = settings_for(plan),
                    .seeds = plan.seeds,
                    .shard = plan.shard,
                    .accepted = request.accepted};
    for (const Family* family : plan.families) {
        summary.families[std::string(family->name)].version = version_of(*family, plan.brief);
    }
    for (const Family* family : all_families()) {
        if (request.tables.families.empty() && !summary.families.contains(std::string(family->name))) {
            summary.skipped_families.emplace_back(family->name);
        }
    }
    if (plan.baseline) {
        summary.baseline = {request.baseline.string(), hash_of(baseline_text(*plan.baseline)),
                            plan.baseline->motion};
        summary.baseline->tables = plan.baseline->table_count();
        summary.baseline->bugs = plan.baseline->bugs;
        for (const Family* family : plan.families) {
            if (!plan.baseline->current(*family, plan.brief)) {
                summary.baseline->outdated.emplace_back(family->name);
            }
        }
    }
    return summary;
}

}  // namespace carom
