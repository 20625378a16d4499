#include <carom/cli/output/command_line.hpp>
#include <carom/cli/results/case.hpp>
#include <carom/props/files/text.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace carom {
namespace {

Case motion_case(const Summary& summary, const std::string& family, const Comparison& comparison) {
    if (comparison.tables == 0)
        return {family, "motion", Case::State::skipped, "the baseline has none of its tables"};
    if (comparison.moved.count == 0) return {family, "motion"};
    return {.group = family,
            .name = "motion",
            .state = Case::State::failed,
            .headline = "CHANGED motion   " + tables_text(family, comparison.moved),
            .message = fmt::format("{} of {} ended in another state than in {}.",
                                   with_commas(comparison.moved.count), counted(comparison.tables, "table"),
                                   summary.baseline->file),
            .command = command_line("replay", comparison.moved_scene, summary.engine, summary.skip)};
}

Case lost_check_case(const Summary& summary, std::string_view check) {
    return {.group = "baseline",
            .name = std::string(check),
            .state = Case::State::failed,
            .headline = fmt::format("CHANGED {}   the check no longer applies", check),
            .message = fmt::format("It applied on these seeds in {}, and now it sees nothing to check.",
                                   summary.baseline->file)};
}

Case property_case(const Summary& summary, const std::string& family, const Tally& tally, Property property) {
    if (tally.failures.contains(property)) return case_of(summary, family, tally.failures.at(property));
    Case result{family, std::string(name_of(property))};
    if (const std::uint64_t known = tally.baseline.known[property]; known > 0) {
        result.headline = fmt::format("it fails on {}, as the baseline knows", counted(known, "table"));
    } else if (tally.checked[property] == 0) {
        result.headline = summary.skip.has(property) ? "left out by --skip" : "it never applied";
    }
    if (!result.headline.empty()) result.state = Case::State::skipped;
    return result;
}

}  // namespace

std::string indented(std::string_view lines) {
    std::string text;
    while (!lines.empty()) {
        const std::string_view line = lines.substr(0, lines.find('\n'));
        text.append(text.empty() ? "  " : "\n  ").append(line);
        lines.remove_prefix(std::min(line.size() + 1, lines.size()));
    }
    return text;
}

std::string log_text(const Finding& finding) {
    return finding.log.empty() ? "" : "The engine's log ends:\n" + indented(finding.log) + '\n';
}

std::string tables_text(std::string_view family, const SomeTables& tables) {
    const std::uint64_t more = tables.count - tables.first.size();
    return fmt::format("family {}, seed{} {}{}", family, tables.first.size() > 1 ? "s" : "",
                       fmt::join(tables.first, ", "),
                       more == 0 ? "" : fmt::format(" (and {})", counted(more, "more table")));
}

Case case_of(const Summary& summary, const std::string& family, const Failure& failure) {
    const std::string name(name_of(failure.finding.property));
    Case failed{
        .group = family,
        .name = name,
        .state = Case::State::failed,
        .headline = fmt::format("FAIL {}   {}{}", name, tables_text(family, {failure.count, {failure.seed}}),
                                summary.baseline ? ", not in the baseline" : ""),
        .message = failure.finding.message,
        .sequel = log_text(failure.finding),
        .command = command_line("replay", failure.scene, summary.engine, summary.skip)};
    if (!failure.shrunk.empty()) failed.sequel += failure.shrunk + '\n';
    if (!failure.repeats) {
        failed.sequel +=
            "This did not repeat in a new process: the engine depends on chance, or on earlier tables.\n";
    }
    return failed;
}

Case case_of(const Replayed& scene, const EngineSpec& engine, Properties skip) {
    Case result{"scenes", scene.file};
    if (scene.findings.empty()) return result;
    Properties failed;
    for (const Finding& finding : scene.findings) {
        failed.add(finding.property);
        const std::string label =
            scene.findings.size() > 1 ? fmt::format("{}: ", name_of(finding.property)) : "";
        result.message += (result.message.empty() ? "" : "\n") + label + finding.message;
        if (!finding.log.empty()) result.sequel = log_text(finding);
    }
    result.state = Case::State::failed;
    result.headline = fmt::format("FAIL {}   {}", to_text(failed), scene.file);
    result.command = command_line("replay", scene.file, engine, skip);
    return result;
}

std::vector<Case> side_cases(const Summary& summary) {
    std::vector<Case> cases;
    for (const Replayed& scene : summary.regressions) {
        cases.push_back(case_of(scene, summary.engine, summary.skip));
    }
    if (summary.baseline && summary.baseline->motion) {
        for (const auto& [name, family] : summary.families) {
            cases.push_back(motion_case(summary, name, family.tally.baseline));
        }
    }
    const Properties lost = lost_checks(summary);
    for (const PropertyInfo& info : all_properties) {
        if (lost.has(info.property)) cases.push_back(lost_check_case(summary, info.name));
    }
    return cases;
}

std::vector<Case> all_cases(const Summary& summary) {
    std::vector<Case> cases = side_cases(summary);
    for (const auto& [name, family] : summary.families) {
        for (const PropertyInfo& info : all_properties) {
            cases.push_back(property_case(summary, name, family.tally, info.property));
        }
    }
    return cases;
}

std::string failure_text(const Case& failed) {
    return failed.headline + '\n' + indented(failed.message + '\n' + failed.sequel + failed.command);
}

}  // namespace carom
