#include <carom/cli/output/command_line.hpp>
#include <carom/cli/results/case.hpp>
#include <carom/props/files/text.hpp>
#include <carom/props/search/bugs/naming.hpp>

#include <fmt/format.h>

namespace carom {
namespace {

Case motion_case(const Summary& summary, const std::string& family, const Comparison& comparison) {
    const SomeTables& moved = comparison.moved;
    if (comparison.tables == 0) {
        return {family, "motion", Case::State::skipped, {"the baseline has none of its tables"}};
    }
    if (moved.count == 0) return {family, "motion"};
    return {family,
            "motion",
            Case::State::failed,
            {"CHANGED motion   " + tables_text(family, moved.count, moved.first),
             fmt::format("{} of {} ended in another state than in {}.", with_commas(moved.count),
                         counted(comparison.tables, "table"), summary.baseline->file),
             "", command_line("replay", comparison.moved_scene, summary.engine, summary.skip)}};
}

Case lost_check_case(const Summary& summary, std::string_view check) {
    return {"baseline",
            std::string(check),
            Case::State::failed,
            {fmt::format("CHANGED {}   the check no longer applies", check),
             fmt::format("It applied on these seeds in {}, and now it sees nothing to check.",
                         summary.baseline->file)}};
}

Case failure_case(const Summary& summary, const std::string& family, const Failure& failure) {
    const std::string property(name_of(failure.finding.property));
    const Bug* bug = bug_called(summary, failure.bug);
    if (bug != nullptr && !bug->fails()) {
        return {
            family,
            property,
            Case::State::skipped,
            {fmt::format("it fails by the {} bug {}", standing_names[std::size_t(bug->standing)], bug->id)}};
    }
    return {family, property, Case::State::failed,
            text_of(failure.finding, tables_text(family, failure.count, {failure.seed}),
                    "It comes of the bug " + failure.bug + '.',
                    command_line("replay", failure.scene, summary.engine, summary.skip))};
}

Case property_case(const Summary& summary, const std::string& family, const Tally& tally, Property property) {
    if (tally.failures.contains(property)) return failure_case(summary, family, tally.failures.at(property));
    Case result{family, std::string(name_of(property))};
    if (const std::uint64_t known = tally.baseline.known[property]; known > 0) {
        result.text.headline = fmt::format("it fails on {}, as the baseline knows", counted(known, "table"));
    } else if (tally.checked[property] == 0) {
        result.text.headline = summary.skip.has(property) ? "left out by --skip" : "it never applied";
    }
    if (!result.text.headline.empty()) result.state = Case::State::skipped;
    return result;
}

}  // namespace

Case case_of(std::span<const Bug> bugs, std::size_t place, std::string_view whole, std::string command) {
    return {"bugs", bugs[place].id, bugs[place].fails() ? Case::State::failed : Case::State::skipped,
            text_of(bugs, place, whole, std::move(command))};
}

std::vector<Case> bug_cases(const Summary& summary) {
    std::vector<Case> cases;
    const std::string whole = counted(total_of(summary).tables, "table");
    for (const Bug& bug : summary.bugs) {
        cases.push_back(case_of(summary.bugs, cases.size(), whole,
                                command_line("replay", bug.file, summary.engine, summary.skip)));
    }
    return cases;
}

Case case_of(const Replayed& scene, std::string command) {
    if (scene.findings.empty()) return {"scenes", scene.file};
    Properties failed;
    FailureText text{.command = std::move(command)};
    for (const Finding& finding : scene.findings) {
        failed.add(finding.property);
        const std::string label =
            scene.findings.size() > 1 ? fmt::format("{}: ", name_of(finding.property)) : "";
        text.message += (text.message.empty() ? "" : "\n") + label + finding.message;
        if (!finding.log.empty()) text.sequel = text_of(finding).sequel;
    }
    text.headline = fmt::format("FAIL {}   {}", to_text(failed), scene.file);
    return {"scenes", scene.file, Case::State::failed, text};
}

std::vector<Case> side_cases(const Summary& summary) {
    std::vector<Case> cases;
    for (const Replayed& scene : summary.regressions) {
        cases.push_back(case_of(scene, command_line("replay", scene.file, summary.engine, summary.skip)));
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

std::vector<Case> headline_cases(const Summary& summary) {
    std::vector<Case> cases = bug_cases(summary);
    for (Case& side : side_cases(summary)) cases.push_back(std::move(side));
    return cases;
}

std::vector<Case> all_cases(const Summary& summary) {
    std::vector<Case> cases = headline_cases(summary);
    for (const auto& [name, family] : summary.families) {
        for (const PropertyInfo& info : all_properties) {
            cases.push_back(property_case(summary, name, family.tally, info.property));
        }
    }
    return cases;
}

}  // namespace carom
