#include <carom/cli/options/options.hpp>
#include <carom/cli/output/terminal.hpp>
#include <carom/cli/results/print.hpp>
#include <carom/cli/results/results.hpp>
#include <carom/cli/web/report/report.hpp>
#include <carom/props/files/disk.hpp>
#include <carom/props/model/errors.hpp>

#include <fmt/format.h>

namespace carom {

Option junit_option(std::filesystem::path& target) {
    return path_option("--junit", "FILE", "Also write the results as JUnit XML", target);
}

void claim_results(const Destinations& to, std::string_view engine, const std::filesystem::path& baseline) {
    if (to.json) reserve_stdout();
    claim({{to.out / summary_file, FileKind::summary},
           {to.out / web::report_file, FileKind::report},
           {baseline, FileKind::baseline},
           {to.junit, FileKind::junit}});
    start_junit(to.junit, engine);
}

void save_results(const Summary& summary, const std::filesystem::path& out, bool failed,
                  std::span<const std::filesystem::path> shards) {
    write_file(out / summary_file, summary_text(summary));
    write_file(out / web::report_file, web::report_page(summary, failed, shards));
}

std::filesystem::path scene_path(const std::filesystem::path& out, std::string_view what,
                                 std::string_view family, std::uint64_t seed) {
    return out / fmt::format("{}-{}-{}.json", what, family, seed);
}

void refuse_empty_pass(const Summary& summary) {
    if (summary.ending == Ending::interrupted || has_failed(summary)) return;
    if (summary.ending == Ending::hangs) throw RunError("the engine kept hanging, so the run didn't finish");
    const Tally total = total_of(summary);
    // A shard's share of the seeds may well be empty, or miss the baseline's. The merged run is judged on
    // those.
    const bool whole = summary.shard.count == 1;
    if (!judges_motion(total.checked) && (whole || total.tables > 0)) {
        throw InputError("no check applied to any table, which is not a pass; skip fewer properties");
    }
    if (whole && summary.baseline && total.baseline.tables == 0 &&
        summary.baseline->outdated.size() < summary.families.size()) {
        throw InputError(fmt::format("{}: the run played none of its tables", summary.baseline->file));
    }
}

Exit publish(const Summary& summary, const Destinations& to, bool failed,
             std::span<const std::filesystem::path> shards) {
    refuse_empty_pass(summary);
    save_results(summary, to.out, failed, shards);
    print_changes(summary);
    const std::vector<Case> cases = all_cases(summary);
    const std::string verdict = verdict_text(summary, failed);
    report_to_github(cases, verdict);
    const bool stopped = summary.ending == Ending::interrupted;
    say("");
    say(verdict, failed ? Tone::bad : stopped ? Tone::warning : Tone::good);
    if (to.json) print_raw(summary_text(summary));
    finish_junit(to.junit, cases, summary.engine.name, summary.seconds);
    if (stopped) return Exit::interrupted;
    return failed ? Exit::finding : Exit::held;
}

}  // namespace carom
