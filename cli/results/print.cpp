#include <carom/cli/output/terminal.hpp>
#include <carom/cli/results/print.hpp>
#include <carom/props/files/text.hpp>
#include <carom/props/search/edit/rounding.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace carom {
namespace {

void print_row(std::string_view name, std::string_view first, std::string_view second) {
    say(fmt::format("  {:14}{:>16}{:>12}", name, first, second));
}

/// For a baseline that has no bugs to go by.
void print_gone(const Summary& summary) {
    for (const auto& [property, tables] : total_of(summary).baseline.gone) {
        say(fmt::format("GONE {}   on {}", name_of(property), counted(tables.count, "table")), Tone::good);
    }
}

std::string continuation_text(const Summary& summary) {
    constexpr std::array<std::string_view, ending_names.size()> reasons{
        "",
        "The time is up.",
        "Stopped at the first finding.",
        "Stopped because the engine keeps crashing.",
        "Stopped because the engine keeps hanging.",
        "Interrupted.",
        ""};
    const SeedRange rest{summary.played.size() > 0 ? summary.played.last + 1 : summary.seeds.first,
                         summary.seeds.last};
    if (summary.ending == Ending::done || rest.size() == 0) return "";
    return fmt::format("\n{} To go on, run the same command with --seeds {}",
                       reasons[std::size_t(summary.ending)], to_text(rest));
}

}  // namespace

void print_counts(const Summary& summary) {
    say("");
    print_row("family", "tables", "failed");
    for (const auto& [name, family] : summary.families) {
        print_row(name, with_commas(family.tally.tables), with_commas(family.tally.failed));
    }
    say("");
    print_row("check", "applied", "failed");
    const Tally total = total_of(summary);
    for (const PropertyInfo& info : all_properties) {
        const auto failure = total.failures.find(info.property);
        const std::uint64_t failed = total.baseline.known[info.property] +
                                     (failure == total.failures.end() ? 0 : failure->second.count);
        if (total.checked[info.property] + failed > 0) {
            print_row(info.name, with_commas(total.checked[info.property]), with_commas(failed));
        }
    }
    say("");
    if (const auto [seen, judged] = total.contacts; seen > 0) {
        say(fmt::format("Fully judged: {:.1f}% of {}.",
                        std::floor(1000.0 * double(judged) / double(seen)) / 10, counted(seen, "contact")));
    }
    if (!summary.skipped_families.empty()) {
        say(fmt::format("Families left out: {}", fmt::join(summary.skipped_families, ", ")));
    }
}

void print_case(const Case& result) {
    if (result.state == Case::State::failed) say("");
    result.state == Case::State::failed ? say(result.text.whole(), Tone::bad)
                                        : say(result.text.headline, Tone::warning);
}

void print_bugs(const Summary& summary) {
    std::vector<Case> cases = bug_cases(summary);
    std::ranges::stable_partition(cases,
                                  [](const Case& result) { return result.state == Case::State::skipped; });
    for (const Case& result : cases) print_case(result);
}

void print_terms(const Summary& summary) {
    say("");
    const Tally total = total_of(summary);
    Properties idle = every_property - summary.skip.whole();
    for (const PropertyInfo& info : all_properties) {
        if (total.checked[info.property] > 0) idle.remove(info.property);
    }
    if (!summary.skip.empty()) say("Skipped on request: " + to_text(summary.skip));
    if (!idle.empty()) say(fmt::format("Checks that never applied: {}", fmt::join(names_of(idle), ", ")));
    for (const std::string& id : summary.accepted) {
        if (bug_called(summary, id) == nullptr) say(fmt::format("Accepted, but not seen: {}", id));
    }
    for (const auto& [key, value] : summary.settings) {
        if (std::count(quirk_keys.begin(), quirk_keys.end(), key) > 0) {
            say(fmt::format("The engine declares {}: {}", key, value));
        }
    }
    if (!summary.regressions.empty()) {
        say(fmt::format("Replayed first: {}", counted(summary.regressions.size(), "kept scene")));
    }
    if (const auto speed = summary.settings.find("max_speed"); speed != summary.settings.end()) {
        say(fmt::format("Shots went up to {:.10g} units a second.",
                        rounded(std::strtod(speed->second.c_str(), nullptr), 4)));
    }
}

void print_changes(const Summary& summary) {
    for (const Case& result : side_cases(summary)) {
        if (result.state == Case::State::failed) print_case(result);
    }
    if (!summary.baseline) return;
    say("");
    for (const KnownBug& bug : missing_bugs(summary)) {
        say(fmt::format("{} {}   {}", covers_baseline(summary) ? "FIXED" : "UNSEEN", bug.id, bug.title),
            Tone::good);
    }
    if (!summary.baseline->bugs) print_gone(summary);
    const Tally total = total_of(summary);
    say(fmt::format("Compared {} of {} with {}{}.", with_commas(total.baseline.tables),
                    counted(total.tables, "table"), summary.baseline->file,
                    summary.baseline->motion ? "" : ", motion aside"));
    if (!summary.baseline->outdated.empty()) {
        say(fmt::format(
            "Judged without it, since it has another version of their tables: {}. --update-baseline "
            "brings those up to date.",
            fmt::join(summary.baseline->outdated, ", ")));
    }
    if (total.baseline.moved.count > 0 || !total.baseline.gone.empty() || !lost_checks(summary).empty()) {
        say("If the change is meant, record it by adding --update-baseline.");
    }
}

std::string verdict_text(const Summary& summary, bool failed) {
    const Tally total = total_of(summary);
    const std::string_view word = failed                                  ? "FAILED"
                                  : summary.ending == Ending::interrupted ? "STOPPED"
                                                                          : "PASSED";
    const std::string shard =
        summary.shard.count > 1 ? fmt::format(", shard {}/{}", summary.shard.index, summary.shard.count) : "";
    const std::string seeds = summary.played.size() > 0 ? ", seeds " + to_text(summary.played) : "";
    const std::string moved = summary.baseline && summary.baseline->motion
                                  ? fmt::format("; {} moved", counted(total.baseline.moved.count, "table"))
                                  : "";
    return fmt::format("{} {} on {}{}{}: {}{}, in {}; digest {}{}", word, counted(total.tables, "table"),
                       summary.engine.name, seeds, shard, standings_text(summary), moved,
                       duration_text(summary.seconds), digest_text(total.digest), continuation_text(summary));
}

}  // namespace carom
