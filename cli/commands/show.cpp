#include <carom/cli/commands/commands.hpp>
#include <carom/cli/options/options.hpp>
#include <carom/cli/output/command_line.hpp>
#include <carom/cli/output/outputs.hpp>
#include <carom/cli/output/terminal.hpp>
#include <carom/cli/web/film/log_replay.hpp>
#include <carom/cli/web/film/replay_recorder.hpp>
#include <carom/cli/web/pages/pages.hpp>
#include <carom/cli/web/still/still.hpp>
#include <carom/props/files/disk.hpp>
#include <carom/props/files/failure_text.hpp>
#include <carom/props/files/text.hpp>
#include <carom/props/logs/log_reader.hpp>

#include <fmt/format.h>

namespace carom {
namespace {

constexpr std::size_t most_balls_shown = 20'000;
/// In keys and impacts, of 12 to 17 bytes each.
constexpr std::size_t page_film_size = 1'500'000;
constexpr std::size_t still_film_size = 100'000;

struct ShowRequest {
    std::filesystem::path scene;
    std::filesystem::path output;
    EngineSpec engine;
    Skips skip;
    bool once = false;
    std::optional<double> at;
};

Scene shown(Scene scene, const std::filesystem::path& path) {
    if (scene.balls.size() > most_balls_shown) {
        throw InputError(fmt::format(
            "{}: has {}, and at most {} can be shown; `carom shrink` makes a failing scene smaller",
            path.string(), counted(scene.balls.size(), "ball"), with_commas(most_balls_shown)));
    }
    if (scene.name.empty()) scene.name = path.filename().string();
    return scene;
}

void tell_of(const web::Replay& replay, const std::filesystem::path& output) {
    for (const Finding& finding : replay.findings) say(text_of(finding).whole(), Tone::bad);
    const web::Film& film = replay.film;
    if (film.from > 0 || film.to < film.scene_end) {
        say(fmt::format("Only {:.4g} to {:.4g} s of {:.4g} s fit; --at SECONDS picks another part.",
                        film.from, film.to, film.scene_end));
    }
    say(fmt::format("Wrote {}", output.string()));
}

Exit show_scene(const ShowRequest& request) {
    const std::filesystem::path output = web::page_path(request.output, request.scene.stem(), ".svg");
    const bool still = output.extension() == ".svg";
    claim({{output, still ? FileKind::picture : FileKind::replay_page}});
    const web::Take take{.size = still ? still_film_size : page_film_size,
                         .skip = request.skip,
                         .rerun = !request.once,
                         .at = request.at};
    const bool logged = is_log(request.scene);
    web::Replay replay;
    if (logged) {
        replay = web::replay_of_log(request.scene, take);
        replay.scene = shown(std::move(replay.scene), request.scene);
    } else {
        web::ReplayRecorder recorder(request.engine);
        replay = recorder.record(
            shown(read_playable_scene(request.scene, recorder.declaration()), request.scene), take);
    }
    Skips unchecked = request.skip;
    if (request.once || logged) unchecked.bits |= rerun_properties.bits;
    replay.skipped = names_of(unchecked);
    const std::string command = logged ? command_line("check", request.scene, request.skip)
                                       : command_line("replay", request.scene, request.engine, request.skip);
    write_file(output, still ? web::still_svg(replay) : web::replay_page(replay, command));
    tell_of(replay, output);
    return Exit::held;
}

}  // namespace

Command show_command() {
    const auto request = std::make_shared<ShowRequest>();
    const auto set_moment = [request](const std::string& text) {
        request->at = text == "0" || text == "0s" ? 0 : parse_seconds(text);
    };
    const Option at{"--at", "TIME", "Show this moment instead of the failure", set_moment};
    return {
        .name = "show",
        .about = "Write a scene's or a log's replay as a page, or its paths as a picture",
        .examples =
            "  carom show bug.json --engine step -o bug.html    a player that opens just before the failure\n"
            "  carom show bug.json --engine step -o bug.svg     a still for a bug report",
        .options = {required(path_option("FILE", "FILE", "A scene, or a log", request->scene)),
                    path_option("-o,--output", "FILE",
                                "NAME.html or NAME.svg (default: the scene's name, .html)", request->output),
                    engine_option(request->engine), timeout_option(request->engine),
                    skip_option(request->skip), once_option(request->once), at},
        .run = [request] { return show_scene(*request); }};
}

}  // namespace carom
