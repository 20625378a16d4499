#include <carom/cli/output/terminal.hpp>
#include <carom/cli/results/print.hpp>
#include <carom/cli/results/search_report.hpp>
#include <carom/props/files/disk.hpp>
#include <carom/props/files/scene_file.hpp>
#include <carom/props/files/text.hpp>
#include <carom/props/model/errors.hpp>
#include <carom/props/process/interrupt.hpp>
#include <carom/props/search/batch/bug_json.hpp>
#include <carom/props/search/batch/finding_json.hpp>

#include <fmt/format.h>

namespace carom {

SearchReport::SearchReport(std::string group, std::string engine, Destinations to)
    : json{{"format", 1}, {"engine", std::move(engine)}, {"findings", Json::array()}},
      group_(std::move(group)),
      to_(std::move(to)),
      start_(seconds_now()) {
    if (to_.json) reserve_stdout();
    refuse_non_folder(to_.out);
    claim({{to_.junit, FileKind::junit}});
    start_junit(to_.junit, json.value("engine", ""));
}

std::filesystem::path SearchReport::save(Scene scene, const Finding& finding, std::string_view source) const {
    scene.note = printable(finding.message);
    return keep_file(to_.out / fmt::format("{}-{}.json", name_of(finding.property), source),
                     scene_text(scene))
        .path;
}

void SearchReport::skipped(std::string_view name, std::string why) {
    add({group_, std::string(name), Case::State::skipped, {std::move(why)}});
}

Json& SearchReport::failed(std::string_view name, std::string headline, const SavedFailure& failure) {
    say(failure.text().details());
    return failed_quietly(name, std::move(headline), failure);
}

void SearchReport::add_bugs(std::span<const Bug> bugs, std::vector<Case> cases) {
    json["bugs"] = bugs_json(bugs);
    bugs_ = std::move(cases);
    for (const Case& bug : bugs_) print_case(bug);
}

Json& SearchReport::failed_quietly(std::string_view name, std::string headline, const SavedFailure& failure) {
    FailureText text = failure.text();
    text.headline = std::move(headline);
    add({group_, std::string(name), Case::State::failed, text});
    return json["findings"].emplace_back(json_of(failure));
}

void SearchReport::add(Case result) {
    const double now = seconds_now();
    result.seconds = now - std::exchange(last_case_, now);
    cases_.push_back(std::move(result));
}

Exit SearchReport::finish(std::string_view verdict) {
    const double seconds = seconds_now() - start_;
    json["timing"] = {{"seconds", seconds}};
    const bool failed = !json["findings"].empty();
    const auto held = [](const Case& result) { return result.state == Case::State::held; };
    if (!failed && !interrupted() && std::ranges::none_of(cases_, held)) {
        throw InputError("nothing could be tried on this engine with these options, which is not a pass");
    }
    const std::string line = fmt::format("{} {}, in {}",
                                         failed          ? "FAILED"
                                         : interrupted() ? "STOPPED"
                                                         : "PASSED",
                                         verdict, duration_text(seconds));
    report_to_github(bugs_.empty() ? cases_ : bugs_, line);
    say("");
    say(line, failed ? Tone::bad : Tone::good);
    if (to_.json) print_raw(json_text(json));
    cases_.insert_range(cases_.begin(), bugs_);
    finish_junit(to_.junit, cases_, json.value("engine", ""), seconds);
    if (interrupted()) return Exit::interrupted;
    return failed ? Exit::finding : Exit::held;
}

Json json_of(const SavedFailure& failure) {
    Json json = finding_json(failure.finding);
    json["scene"] = failure.scene.string();
    return json;
}

}  // namespace carom
