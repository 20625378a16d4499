#include <carom/cli/options.hpp>
#include <carom/cli/run/print.hpp>
#include <carom/cli/run/results.hpp>
#include <carom/cli/terminal.hpp>
#include <carom/cli/web/report/report.hpp>
#include <carom/props/errors.hpp>
#include <carom/props/files/disk.hpp>

#include <fmt/format.h>

namespace carom {

Option junit_option(std::filesystem::path& target) {
    return path_option("--junit", "FILE", "Also write the results as JUnit XML", target);
}

void refuse_foreign_files(const std::filesystem::path& out) {
    std::error_code error;
    if (exists(out, error) && !is_directory(out, error)) {
        throw InputError(fmt::format("--out: {} is not a folder", out.string()));
    }
    for (const char* name : {summary_file, web::report_file}) {
        if (!is_regular_file(out / name, error) || made_by_carom(out / name)) continue;
        throw InputError(
            fmt::format("{} is not carom's, and would be replaced; move it, or choose another --out",
                        (out / name).string()));
    }
}

std::filesystem::path scene_path(const std::filesystem::path& out, std::string_view what,
                                 std::string_view family, std::uint64_t seed) {
    return out / fmt::format("{}-{}-{}.json", what, family, seed);
}

void refuse_empty_pass(const Summary& summary) {
    if (summary.ending == Ending::interrupted || has_failed(summary)) return;
    const Tally total = total_of(summary);
    // A shard's share of the seeds may well be empty, or miss the baseline's. The merged run is judged on
    // those.
    const bool whole = summary.shard.count == 1;
    if (total.checked == PerProperty<std::uint64_t>{} && (whole || total.tables > 0)) {
        throw InputError("no check applied to any table, which is not a pass; skip fewer properties");
    }
    if (whole && summary.baseline && total.baseline.tables == 0) {
        throw InputError(fmt::format("{}: the run stopped before any of its seeds", summary.baseline->file));
    }
}

Exit publish(const Summary& summary, const Destinations& to, bool failed,
             std::span<const std::filesystem::path> shards) {
    const std::string text = summary_text(summary);
    write_file(to.out / summary_file, text);
    write_file(to.out / web::report_file, web::report_page(summary, failed, shards));
    print_changes(summary);
    refuse_empty_pass(summary);

    const std::vector<Case> cases = all_cases(summary);
    const std::string verdict = verdict_text(summary, failed);
    if (!to.junit.empty()) write_file(to.junit, junit_text(cases, summary.engine.name, summary.seconds));
    report_to_github(cases, verdict);
    const bool stopped = summary.ending == Ending::interrupted;
    say("");
    say(verdict, failed ? Tone::bad : stopped ? Tone::warning : Tone::good);
    if (to.json) print_raw(text);
    if (stopped) return Exit::interrupted;
    return failed ? Exit::finding : Exit::held;
}

}  // namespace carom
