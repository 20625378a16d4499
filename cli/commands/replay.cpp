#include <carom/cli/commands/commands.hpp>
#include <carom/cli/options/options.hpp>
#include <carom/cli/output/command_line.hpp>
#include <carom/cli/output/outputs.hpp>
#include <carom/cli/output/terminal.hpp>
#include <carom/cli/results/case.hpp>
#include <carom/cli/results/results.hpp>
#include <carom/cli/run/scene_paths.hpp>
#include <carom/props/files/scene_file.hpp>
#include <carom/props/files/text.hpp>
#include <carom/props/files/trace_writer.hpp>
#include <carom/props/process/interrupt.hpp>
#include <carom/props/search/batch/finding_json.hpp>
#include <carom/props/search/workers/remote_player.hpp>

#include <fmt/format.h>

namespace carom {
namespace {

struct ReplayRequest {
    std::vector<std::filesystem::path> paths;
    EngineSpec engine;
    Properties skip;
    bool once = false;
    bool json = false;
    std::filesystem::path junit;
    std::filesystem::path trace;
};

struct SceneSource {
    std::filesystem::path file;
    bool named = false;  ///< On the command line, and not only found in a folder.
};

std::vector<SceneSource> sources_of(const ReplayRequest& request) {
    std::vector<SceneSource> sources;
    for (const std::filesystem::path& path : request.paths) {
        for (const std::filesystem::path& file : scene_files_at(path))
            sources.push_back({file, file == path});
    }
    return sources;
}

/// An object on one line and without its closing brace, so that a list too long for a `Json` can follow.
std::string open_object(const Json& object) {
    std::string text = json_line(object);
    text.pop_back();
    return text;
}

void append_end_state(std::string& text, const std::string& file, const Outcome& outcome) {
    text +=
        open_object({{"file", file},
                     {"findings", findings_json(outcome.findings)},
                     {"time", outcome.time},
                     {"collisions", {{"ball", outcome.collisions.ball}, {"wall", outcome.collisions.wall}}},
                     {"digest", digest_text(outcome.digest)},
                     {"checked", per_property_json(outcome.checked)}});
    text += ",\"balls\":[";
    for (const BallState& ball : outcome.balls) {
        append_pair(text.append(text.back() == '[' ? "" : ",").append("\n  {\"position\": "), ball.position);
        append_pair(text.append(", \"velocity\": "), ball.velocity);
        text.append(", \"sunk\": ").append(ball.sunk ? "true}" : "false}");
    }
    text += "]}";
}

class Replay {
  public:
    explicit Replay(const ReplayRequest& request) : request_(request), player_(request.engine) {
        if (!request.trace.empty()) trace_.emplace(request.trace);
    }

    /// A bad file doesn't hide what is wrong with the next ones.
    void take(const SceneSource& source) {
        try {
            const double start = seconds_now();
            const Scene scene = read_scene_file(source.file);
            const auto why = why_unplayable(scene, player_.declaration());
            if (why && source.named) throw InputError(source.file.string() + ": " + *why);
            why ? skip(source.file, *why) : show(source.file, play(source.file, scene));
            cases_.back().seconds = seconds_now() - start;
        } catch (const InputError& error) {
            note(fmt::format("carom: {}", error.what()));
            refused_ = true;
        }
    }

    Exit finish() {
        if (refused_) return Exit::bad_input;
        if (!checked_) throw InputError("no check applied to any scene, which is not a pass");
        const auto count = [&](Case::State state) {
            return std::count_if(cases_.begin(), cases_.end(),
                                 [&](const Case& each) { return each.state == state; });
        };
        const bool failed = count(Case::State::failed) > 0;
        const std::string verdict =
            fmt::format("{} {} on {}: {} failed, {} skipped{}", failed ? "FAILED" : "PASSED",
                        counted(cases_.size(), "scene"), request_.engine.name, count(Case::State::failed),
                        count(Case::State::skipped),
                        request_.skip.empty() ? "" : "; left out on request: " + to_text(request_.skip));
        if (trace_) trace_->finish();
        report_to_github(cases_, verdict);
        say(verdict, failed ? Tone::bad : Tone::good);
        if (request_.json) {
            print_raw(open_object({{"format", 1}, {"engine", request_.engine.name}, {"skipped", skipped_}}) +
                      ",\"scenes\":[");
            print_raw(end_states_);
            print_raw("]}\n");
        }
        finish_junit(request_.junit, cases_, request_.engine.name, seconds_now() - start_);
        if (interrupted()) return Exit::interrupted;
        return failed ? Exit::finding : Exit::held;
    }

  private:
    Outcome play(const std::string& file, const Scene& scene) {
        PlayOptions options{.skip = request_.skip, .rerun = !request_.once};
        if (!trace_) return player_.play(scene, options);
        trace_->append(
            json_line({{"type", "scene"}, {"format", 1}, {"file", file}, {"engine", request_.engine.name}}) +
            '\n');
        TraceWriter writer(*trace_);
        options.recorder = &writer;
        return player_.play(scene, options);
    }

    void skip(const std::string& file, const std::string& why) {
        cases_.push_back({"scenes", file, Case::State::skipped, {why}});
        skipped_.push_back({{"file", file}, {"reason", why}});
        say(fmt::format("SKIP {}   {}", file, why), Tone::warning);
    }

    void show(const std::string& file, const Outcome& outcome) {
        checked_ = checked_ || !outcome.findings.empty() || judges_motion(outcome.checked);
        if (request_.json) {
            append_end_state(end_states_.append(end_states_.empty() ? "\n" : ",\n"), file, outcome);
        }
        Case& result = cases_.emplace_back(
            case_of({file, outcome.findings}, command_line("replay", file, request_.engine, request_.skip)));
        if (result.state == Case::State::failed) {
            Case shown = result;
            shown.text.command =
                command_line("show", file, request_.engine, request_.skip) + " -o replay.html";
            return say(shown.text.whole(), Tone::bad);
        }
        say(fmt::format("ok   {}   {} and {} in {:.4g} s", file,
                        counted(outcome.collisions.ball, "ball impact"),
                        counted(outcome.collisions.wall, "wall impact"), outcome.time),
            Tone::good);
    }

    const ReplayRequest& request_;
    double start_ = seconds_now();
    RemotePlayer player_;
    std::optional<FileWriter> trace_;
    std::vector<Case> cases_;
    Json skipped_ = Json::array();
    std::string end_states_;
    bool refused_ = false;
    bool checked_ = false;
};

Exit replay_scenes(const ReplayRequest& request) {
    if (request.json) reserve_stdout();
    claim({{request.junit, FileKind::junit}, {request.trace, FileKind::trace}});
    start_junit(request.junit, request.engine.name);
    const std::vector<SceneSource> sources = sources_of(request);
    Replay replay(request);
    for (const SceneSource& source : sources) replay.take(source);
    return replay.finish();
}

}  // namespace

Command replay_command() {
    const auto request = std::make_shared<ReplayRequest>();
    return {
        .name = "replay",
        .about = "Play scene files, or folders of them, under every check",
        .examples =
            "  carom replay carom-out/tunnelling-pool-7.json --engine step\n"
            "  carom replay scenes/ --json    each scene's end state",
        .options = {required(paths_option("PATH", "Scene files, and folders of them", request->paths)),
                    engine_option(request->engine), skip_option(request->skip), once_option(request->once),
                    timeout_option(request->engine), json_option(request->json), junit_option(request->junit),
                    path_option("--trace", "FILE", "Also write the whole motion as JSON Lines",
                                request->trace)},
        .run = [request] { return replay_scenes(*request); }};
}

}  // namespace carom
