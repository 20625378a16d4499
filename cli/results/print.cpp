#include <carom/cli/output/terminal.hpp>
#include <carom/cli/results/print.hpp>
#include <carom/props/files/text.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace carom {
namespace {

void print_row(std::string_view name, std::string_view first, std::string_view second) {
    say(fmt::format("  {:14}{:>16}{:>12}", name, first, second));
}

void print_checks(const Summary& summary, const Tally& total) {
    print_row("check", "applied", "failed");
    std::vector<std::string_view> idle;
    for (const PropertyInfo& info : all_properties) {
        const auto failure = total.failures.find(info.property);
        const std::uint64_t failed = total.baseline.known[info.property] +
                                     (failure == total.failures.end() ? 0 : failure->second.count);
        if (total.checked[info.property] + failed > 0) {
            print_row(info.name, with_commas(total.checked[info.property]), with_commas(failed));
        } else if (!summary.skip.has(info.property)) {
            idle.push_back(info.name);
        }
    }
    say("");
    if (const auto [seen, judged] = total.contacts; seen > 0) {
        say(fmt::format("Fully judged: {:.1f}% of {}.",
                        std::floor(1000.0 * double(judged) / double(seen)) / 10, counted(seen, "contact")));
    }
    if (!summary.skip.empty()) say("Skipped on request: " + to_text(summary.skip));
    if (!idle.empty()) say(fmt::format("Checks that never applied: {}", fmt::join(idle, ", ")));
}

void print_known(const std::string& family, const Comparison& comparison) {
    for (const PropertyInfo& info : all_properties) {
        if (const std::uint64_t known = comparison.known[info.property]; known > 0) {
            say(fmt::format("KNOWN {}   family {}, {}", info.name, family, counted(known, "table")),
                Tone::warning);
        }
        if (const auto gone = comparison.gone.find(info.property); gone != comparison.gone.end()) {
            say(fmt::format("GONE {}   {}", info.name,
                            tables_text(family, gone->second.count, gone->second.first)),
                Tone::good);
        }
    }
}

std::string continuation_text(const Summary& summary) {
    constexpr std::array<std::string_view, ending_names.size()> reasons{
        "",
        "The time is up.",
        "Stopped at the first finding.",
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
    print_checks(summary, total_of(summary));
    if (const auto speed = summary.settings.find("max_speed"); speed != summary.settings.end()) {
        say(fmt::format("Shots went up to {:.4g} units a second.",
                        std::strtod(speed->second.c_str(), nullptr)));
    }
    for (const auto& [key, value] : summary.settings) {
        if (std::count(quirk_keys.begin(), quirk_keys.end(), key) > 0) {
            say(fmt::format("The engine declares {}: {}", key, value));
        }
    }
    if (!summary.skipped_families.empty()) {
        say(fmt::format("Families left out: {}", fmt::join(summary.skipped_families, ", ")));
    }
    if (!summary.regressions.empty()) {
        say(fmt::format("Replayed first: {}", counted(summary.regressions.size(), "kept scene")));
    }
}

void print_failure(const Case& failed) {
    say("");
    say(failed.text.whole(), Tone::bad);
}

void print_changes(const Summary& summary) {
    for (const Case& result : side_cases(summary)) {
        if (result.state == Case::State::failed) print_failure(result);
    }
    if (!summary.baseline) return;
    say("");
    for (const auto& [name, family] : summary.families) print_known(name, family.tally.baseline);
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
                                  ? fmt::format(", {} changed", with_commas(total.baseline.moved.count))
                                  : "";
    return fmt::format("{} {} on {}{}{}: {} failed{}, in {}; digest {}{}", word,
                       counted(total.tables, "table"), summary.engine.name, seeds, shard,
                       with_commas(total.failed), moved, duration_text(summary.seconds),
                       digest_text(total.digest), continuation_text(summary));
}

}  // namespace carom
