#include <carom/cli/results/scene_report.hpp>

#include <carom/cli/output/terminal.hpp>
#include <carom/cli/results/print.hpp>
#include <carom/props/files/text.hpp>
#include <carom/props/logs/trace_writer.hpp>
#include <carom/props/model/errors.hpp>
#include <carom/props/process/interrupt.hpp>
#include <carom/props/search/batch/bug_json.hpp>
#include <carom/props/search/batch/finding_json.hpp>

#include <fmt/format.h>

#include <utility>

namespace carom {
namespace {

/// An object on one line and without its closing brace, so that a list too long for a `Json` can follow.
std::string open_object(const Json& object) {
    std::string text = json_line(object);
    text.pop_back();
    return text;
}

Json end_state_json(const std::string& file, const Outcome& outcome) {
    return {{"file", file},
            {"findings", findings_json(outcome.findings)},
            {"time", outcome.time},
            {"collisions", {{"ball", outcome.collisions.ball}, {"wall", outcome.collisions.wall}}},
            {"digest", digest_text(outcome.digest)},
            {"checked", per_property_json(outcome.checked)}};
}

std::string balls_text(const Outcome& outcome) {
    std::string text = "[";
    for (const BallState& ball : outcome.balls) {
        append_pair(text.append(text.back() == '[' ? "" : ",").append("\n  {\"position\": "), ball.position);
        append_pair(text.append(", \"velocity\": "), ball.velocity);
        text.append(", \"sunk\": ").append(ball.sunk ? "true}" : "false}");
    }
    return text + ']';
}

}  // namespace

SceneReport::SceneReport(std::string source, Skips skip, bool json, std::filesystem::path junit)
    : source_(std::move(source)), skip_(skip), json_(json), junit_(std::move(junit)), start_(seconds_now()) {
    if (json_) reserve_stdout();
    start_junit(junit_, source_);
}

void SceneReport::attempt(const std::function<void()>& work) {
    try {
        work();
    } catch (const InputError& error) {
        note(fmt::format("carom: {}", error.what()));
        refused_ = true;
    }
}

void SceneReport::skip(const std::string& file, const std::string& why) {
    ++scenes_;
    played_.push_back({{"scenes", file, Case::State::skipped, {why}}});
    skipped_.push_back({{"file", file}, {"reason", why}});
    say(fmt::format("SKIP {}   {}", file, why), Tone::warning);
}

void SceneReport::add(const std::string& file, const Outcome& outcome, std::string command,
                      std::string next_step, const Json& more) {
    ++scenes_;
    checked_ = checked_ || !outcome.findings.empty() || judges_motion(outcome.checked);
    // A log may hold many scenes.
    const std::string name =
        more.value("line", 1) > 1 ? fmt::format("{}:{}", file, more.value("line", 1)) : file;
    Case result = case_of({name, outcome.findings}, std::move(command));
    const double now = seconds_now();
    result.seconds = now - std::exchange(last_case_, now);
    Played played{result};
    for (const auto* findings : {&outcome.findings, &outcome.others}) {
        for (const Finding& finding : *findings) played.signatures.push_back(finding.signature);
    }
    if (json_) {
        (played.json = end_state_json(file, outcome)).update(more);
        played.balls = balls_text(outcome);
    }
    if (!outcome.findings.empty() || !junit_.empty() || json_) played_.push_back(std::move(played));
    if (outcome.findings.empty()) {
        return say(fmt::format("ok   {}   {} and {} in {:.4g} s", name,
                               counted(outcome.collisions.ball, "ball impact"),
                               counted(outcome.collisions.wall, "wall impact"), outcome.time),
                   Tone::good);
    }
    result.text.command = std::move(next_step);
    say(has_bugs_ ? result.text.headline : result.text.whole(), Tone::bad);
}

void SceneReport::judge_by(std::span<const Bug> bugs) {
    for (auto& [result, signatures, json, balls] : played_) {
        bool fails = false;
        for (std::size_t i = 0; i < signatures.size(); ++i) {
            const Bug& bug = *bug_with(bugs, signatures[i]);
            fails = fails || bug.fails();
            if (json_ && i < json["findings"].size()) json["findings"][i]["bug"] = bug.id;
        }
        if (!signatures.empty() && !fails) {
            result = {
                result.group, result.name, Case::State::skipped, {"its bugs are accepted"}, result.seconds};
        }
    }
}

void SceneReport::print_json(std::span<const Bug> bugs) const {
    Json top{{"format", 1}, {"engine", source_}, {"skipped", skipped_}};
    if (has_bugs_) top["bugs"] = bugs_json(bugs);
    print_raw(open_object(top) + ",\"scenes\":[");
    const char* separator = "\n";
    for (const Played& scene : played_) {
        if (scene.json.is_null()) continue;
        print_raw(std::exchange(separator, ",\n") + open_object(scene.json) + ",\"balls\":" + scene.balls +
                  '}');
    }
    print_raw("]}\n");
}

Exit SceneReport::finish(std::span<const Bug> bugs, std::span<const std::string> commands) {
    std::vector<Case> cases;
    for (std::size_t i = 0; i < bugs.size(); ++i) {
        print_case(cases.emplace_back(case_of(bugs, i, counted(scenes_, "scene"), commands[i])));
    }
    if (refused_ && !interrupted()) return Exit::bad_input;
    if (!checked_) throw InputError("no check applied to any scene, which is not a pass");
    if (has_bugs_) judge_by(bugs);
    const auto failed = std::count_if(played_.begin(), played_.end(), [](const Played& scene) {
        return scene.result.state == Case::State::failed;
    });
    const auto failing = std::count_if(bugs.begin(), bugs.end(), [](const Bug& bug) { return bug.fails(); });
    const std::string verdict = fmt::format(
        "{} {} on {}: {} failed{}, {} skipped{}",
        failed > 0      ? "FAILED"
        : interrupted() ? "STOPPED"
                        : "PASSED",
        counted(scenes_, "scene"), source_, failed, failing > 0 ? " by " + counted(failing, "bug") : "",
        skipped_.size(), skip_.empty() ? "" : "; left out on request: " + to_text(skip_));
    if (has_bugs_) report_to_github(cases, verdict);
    for (const Played& scene : played_) cases.push_back(scene.result);
    if (!has_bugs_) report_to_github(cases, verdict);
    if (!bugs.empty()) say("");
    say(verdict, failed > 0 ? Tone::bad : Tone::good);
    if (json_) print_json(bugs);
    finish_junit(junit_, cases, source_, seconds_now() - start_);
    if (interrupted()) return Exit::interrupted;
    return failed > 0 ? Exit::finding : Exit::held;
}

}  // namespace carom
