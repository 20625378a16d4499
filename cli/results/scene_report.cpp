#include <carom/cli/results/scene_report.hpp>

#include <carom/cli/output/terminal.hpp>
#include <carom/props/files/text.hpp>
#include <carom/props/logs/trace_writer.hpp>
#include <carom/props/model/errors.hpp>
#include <carom/props/process/interrupt.hpp>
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

void append_end_state(std::string& text, const std::string& file, const Outcome& outcome, const Json& more) {
    Json scene{{"file", file},
               {"findings", findings_json(outcome.findings)},
               {"time", outcome.time},
               {"collisions", {{"ball", outcome.collisions.ball}, {"wall", outcome.collisions.wall}}},
               {"digest", digest_text(outcome.digest)},
               {"checked", per_property_json(outcome.checked)}};
    scene.update(more);
    text += open_object(scene) + ",\"balls\":[";
    for (const BallState& ball : outcome.balls) {
        append_pair(text.append(text.back() == '[' ? "" : ",").append("\n  {\"position\": "), ball.position);
        append_pair(text.append(", \"velocity\": "), ball.velocity);
        text.append(", \"sunk\": ").append(ball.sunk ? "true}" : "false}");
    }
    text += "]}";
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
    cases_.push_back({"scenes", file, Case::State::skipped, {why}});
    skipped_.push_back({{"file", file}, {"reason", why}});
    say(fmt::format("SKIP {}   {}", file, why), Tone::warning);
}

void SceneReport::add(const std::string& file, const Outcome& outcome, std::string command,
                      std::string next_step, const Json& more) {
    ++scenes_;
    checked_ = checked_ || !outcome.findings.empty() || judges_motion(outcome.checked);
    if (json_) append_end_state(end_states_.append(end_states_.empty() ? "\n" : ",\n"), file, outcome, more);
    // A log may hold many scenes.
    const std::string name =
        more.value("line", 1) > 1 ? fmt::format("{}:{}", file, more.value("line", 1)) : file;
    Case result = case_of({name, outcome.findings}, std::move(command));
    const double now = seconds_now();
    result.seconds = now - std::exchange(last_case_, now);
    if (!outcome.findings.empty() || !junit_.empty() || on_github_actions()) cases_.push_back(result);
    if (outcome.findings.empty()) {
        return say(fmt::format("ok   {}   {} and {} in {:.4g} s", name,
                               counted(outcome.collisions.ball, "ball impact"),
                               counted(outcome.collisions.wall, "wall impact"), outcome.time),
                   Tone::good);
    }
    ++failed_;
    result.text.command = std::move(next_step);
    say(result.text.whole(), Tone::bad);
}

Exit SceneReport::finish() {
    if (refused_ && !interrupted()) return Exit::bad_input;
    if (!checked_) throw InputError("no check applied to any scene, which is not a pass");
    const std::string verdict = fmt::format("{} {} on {}: {} failed, {} skipped{}",
                                            failed_ > 0     ? "FAILED"
                                            : interrupted() ? "STOPPED"
                                                            : "PASSED",
                                            counted(scenes_, "scene"), source_, failed_, skipped_.size(),
                                            skip_.empty() ? "" : "; left out on request: " + to_text(skip_));
    report_to_github(cases_, verdict);
    say(verdict, failed_ > 0 ? Tone::bad : Tone::good);
    if (json_) {
        print_raw(open_object({{"format", 1}, {"engine", source_}, {"skipped", skipped_}}) + ",\"scenes\":[");
        print_raw(end_states_);
        print_raw("]}\n");
    }
    finish_junit(junit_, cases_, source_, seconds_now() - start_);
    if (interrupted()) return Exit::interrupted;
    return failed_ > 0 ? Exit::finding : Exit::held;
}

}  // namespace carom
