#include <carom/cli/commands/commands.hpp>
#include <carom/cli/options/options.hpp>
#include <carom/cli/output/command_line.hpp>
#include <carom/cli/output/terminal.hpp>
#include <carom/cli/results/results.hpp>
#include <carom/cli/results/scene_report.hpp>
#include <carom/cli/run/scene_paths.hpp>
#include <carom/props/files/disk.hpp>
#include <carom/props/files/scene_file.hpp>
#include <carom/props/files/text.hpp>
#include <carom/props/logs/log_bugs.hpp>
#include <carom/props/logs/log_judge.hpp>
#include <carom/props/search/batch/finding_json.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace carom {
namespace {

/// A bug that shows in every level of a long log needs no more files than this.
constexpr int most_saved_of_a_property = 20;

struct CheckRequest {
    std::vector<std::filesystem::path> logs;
    Skips skip;
    std::vector<std::string> accepted;
    Destinations to;
};

class LogCheck {
  public:
    LogCheck(const CheckRequest& request, SceneReport& report)
        : request_(request), report_(report), bugs_(request.skip) {}

    void check(const std::filesystem::path& log) {
        log_ = log;
        findings_ = Json::array();
        steps_.clear();
        LogJudge judge(
            request_.skip, [this](const auto&... found) { on_finding(found...); },
            [this](const auto&... scene) { on_scene(scene...); });
        judge.on_other = [this](const auto&... found) { keep_evidence(found...); };
        // The scene may last for as long as the game is played.
        if (log == "-") {
            judge.on_news = [](const Finding& finding) {
                note(fmt::format("Found {}: {}", name_of(finding.property), finding.message));
            };
        }
        read_log(log, judge);
    }

    void say_what_never_applied() const {
        constexpr Properties of_engines{Property::expectation, Property::crash, Property::hang};
        Properties idle = every_property;
        idle.bits &= ~(applied_.bits | request_.skip.bits | rerun_properties.bits | of_engines.bits);
        if (!idle.empty()) say(fmt::format("Checks that never applied: {}", fmt::join(names_of(idle), ", ")));
        say(fmt::format("Checks that need an engine to play again: {}",
                        fmt::join(names_of(rerun_properties), ", ")));
    }

    Exit finish() {
        std::vector<Bug> bugs = bugs_.bugs();
        accept(bugs, request_.accepted);
        std::vector<std::string> commands;
        for (Bug& bug : bugs) {
            const Evidence& evidence = evidence_.at(bug.diagnosis.finding.signature);
            bug.file = evidence.files.value("scene", "");
            commands.push_back(evidence.steps);
        }
        return report_.finish(bugs, commands);
    }

  private:
    /// What was saved of a finding, and how to see it again.
    struct Evidence {
        Json files = Json::object();
        std::string steps;
    };

    [[nodiscard]] Evidence save(const LoggedScene& logged, const Finding& finding,
                                const std::string& moments) const {
        const std::string stem =
            request_.to.out / fmt::format("{}-{}-{}", name_of(finding.property),
                                          log_ == "-" ? "input" : log_.stem().string(), logged.line);
        const std::string saved_log = keep_file(stem + ".jsonl", moments).path;
        Evidence evidence{{{"moments", saved_log}}, command_line("show", saved_log, request_.skip)};
        std::optional<Scene> scene = scene_before(moments, finding);
        if (!scene) return evidence;
        scene->note =
            printable(fmt::format("From just before this, in {}: {}", log_.string(), finding.message));
        const std::string saved_scene = keep_file(stem + ".json", scene_text(*scene)).path;
        evidence.files["scene"] = saved_scene;
        evidence.steps +=
            '\n' + (logged.traced_from.empty()
                        ? "For replay and shrink, with your --engine: " + saved_scene
                        : command_line("replay", saved_scene, EngineSpec{logged.traced_from}, request_.skip));
        return evidence;
    }

    /// The first finding of each signature may come to stand for a bug, so it is always saved.
    Evidence keep_evidence(const LoggedScene& logged, const Finding& finding, const std::string& moments,
                           bool is_wanted = false) {
        bugs_.note(finding, moments);
        Evidence evidence{.steps = log_ == "-" ? "Pass --out DIR to keep the moments around it."
                                               : command_line("show", log_, request_.skip)};
        if (!request_.to.out.empty() && (is_wanted || !evidence_.contains(finding.signature))) {
            evidence = save(logged, finding, moments);
        }
        evidence_.emplace(finding.signature, evidence);
        return evidence;
    }

    void on_finding(const LoggedScene& logged, const Finding& finding, const std::string& moments) {
        const Evidence evidence =
            keep_evidence(logged, finding, moments, ++saved_[finding.property] <= most_saved_of_a_property);
        findings_.emplace_back(finding_json(finding)).update(evidence.files);
        if (steps_.empty() || steps_.back() != evidence.steps) steps_.push_back(evidence.steps);
    }

    void on_scene(const LoggedScene& logged, const Outcome& outcome,
                  const std::vector<std::string>& unjudged) {
        for (const PropertyInfo& info : all_properties) {
            if (outcome.checked[info.property] > 0) applied_.add(info.property);
        }
        bugs_.add(logged, outcome);
        const std::string steps = fmt::to_string(fmt::join(std::exchange(steps_, {}), "\n"));
        report_.add(log_, outcome, steps, steps,
                    {{"line", logged.line},
                     {"frames", logged.frames},
                     {"findings", std::exchange(findings_, Json::array())},
                     {"unjudged", unjudged}});
        for (const std::string& sentence : unjudged) say("  " + sentence);
    }

    const CheckRequest& request_;
    SceneReport& report_;
    LogBugs bugs_;
    std::map<Signature, Evidence> evidence_;
    std::filesystem::path log_;
    Json findings_;
    std::vector<std::string> steps_;
    PerProperty<int> saved_;
    Properties applied_;
};

Exit check_logs(const CheckRequest& request) {
    refuse_non_folder(request.to.out);
    claim({{request.to.junit, FileKind::junit}});
    SceneReport report("recorded motion", request.skip, request.to.json, request.to.junit);
    report.await_bugs();
    LogCheck check(request, report);
    for (const std::filesystem::path& path : request.logs) {
        for (const std::filesystem::path& log : files_at(path, ".jsonl")) {
            report.attempt([&] { check.check(log); });
        }
    }
    if (!report.refused()) check.say_what_never_applied();
    return check.finish();
}

}  // namespace

Command check_command() {
    const auto request = std::make_shared<CheckRequest>();
    return {.name = "check",
            .about = "Judge motion that a game has recorded, with no engine",
            .examples =
                "  carom check session.jsonl --out carom-out    also saves the moments around each finding\n"
                "  ./my-game | carom check -                    while the game runs",
            .options = {required(paths_option("LOG", "Logs, folders of them, or - for standard input",
                                              request->logs)),
                        skip_option(request->skip), accept_option(request->accepted),
                        path_option("--out", "DIR",
                                    "Save the moments around each finding here, as a short log and a scene",
                                    request->to.out),
                        json_option(request->to.json), junit_option(request->to.junit)},
            .run = [request] { return check_logs(*request); }};
}

}  // namespace carom
