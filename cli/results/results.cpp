#include <carom/cli/options/options.hpp>
#include <carom/cli/output/terminal.hpp>
#include <carom/cli/results/print.hpp>
#include <carom/cli/results/results.hpp>
#include <carom/cli/web/report/report.hpp>
#include <carom/props/files/disk.hpp>
#include <carom/props/files/scene_file.hpp>
#include <carom/props/files/text.hpp>
#include <carom/props/model/errors.hpp>

#include <fmt/format.h>

namespace carom {

Option junit_option(std::filesystem::path& target) {
    return path_option("--junit", "FILE", "Also write the results as JUnit XML", target);
}

Option counts_option(bool& target) {
    return flag_option("--counts", "Also print the tables of each family, and how often each check applied",
                       target);
}

Option accept_option(std::vector<std::string>& target) {
    return {"--accept",
            "ID",
            "Take the bug with this id for the game's design, so that it fails nothing",
            [&target](const std::string& id) { target.insert(std::ranges::upper_bound(target, id), id); },
            false,
            true};
}

void claim_results(const Destinations& to, std::string_view engine, const std::filesystem::path& baseline) {
    if (to.json) reserve_stdout();
    claim({{to.out / summary_file, FileKind::summary},
           {to.out / web::report_file, FileKind::report},
           {baseline, FileKind::baseline},
           {to.junit, FileKind::junit}});
    start_junit(to.junit, engine);
}

void save_results(const Summary& summary, const std::filesystem::path& out,
                  std::span<const std::filesystem::path> shards) {
    write_file(out / summary_file, summary_text(summary));
    write_file(out / web::report_file, web::report_page(summary, shards));
}

std::filesystem::path scene_path(const std::filesystem::path& out, std::string_view what,
                                 std::string_view family, std::uint64_t seed, std::string_view label) {
    return out / fmt::format("{}-{}-{}{}.json", what, family, seed, label);
}

std::string evidence_text(Scene scene, std::string_view what, std::string_view family, std::uint64_t seed,
                          const std::string& note) {
    scene.name = fmt::format("{} in {} {}", what, family, seed);
    scene.note = printable(note);
    return scene_text(scene);
}

void refuse_empty_pass(const Summary& summary) {
    if (summary.ending == Ending::interrupted || has_failed(summary)) return;
    if (summary.ending == Ending::hangs) throw RunError("the engine kept hanging, so the run didn't finish");
    if (summary.ending == Ending::crashes) {
        throw RunError("the engine kept crashing, so the run didn't finish");
    }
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

Exit publish(const Summary& summary, const Destinations& to, std::span<const std::filesystem::path> shards) {
    const bool failed = has_failed(summary);
    refuse_empty_pass(summary);
    save_results(summary, to.out, shards);
    if (to.counts) print_counts(summary);
    print_bugs(summary);
    print_changes(summary);
    print_terms(summary);
    const std::vector<Case> cases = all_cases(summary);
    const std::string verdict = verdict_text(summary, failed);
    report_to_github(headline_cases(summary), verdict);
    const bool stopped = summary.ending == Ending::interrupted;
    say(verdict, failed ? Tone::bad : stopped ? Tone::warning : Tone::good);
    if (to.json) print_raw(summary_text(summary));
    finish_junit(to.junit, cases, summary.engine.name, summary.seconds);
    if (stopped) return Exit::interrupted;
    return failed ? Exit::finding : Exit::held;
}

}  // namespace carom
