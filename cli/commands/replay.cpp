#include <carom/cli/commands/commands.hpp>
#include <carom/cli/options/options.hpp>
#include <carom/cli/output/command_line.hpp>
#include <carom/cli/results/results.hpp>
#include <carom/cli/results/scene_report.hpp>
#include <carom/cli/run/scene_paths.hpp>
#include <carom/props/logs/trace_writer.hpp>
#include <carom/props/model/errors.hpp>
#include <carom/props/search/workers/remote_player.hpp>

namespace carom {
namespace {

struct ReplayRequest {
    std::vector<std::filesystem::path> paths;
    EngineSpec engine;
    Skips skip;
    bool once = false;
    bool json = false;
    std::filesystem::path junit;
    std::filesystem::path trace;
};

Exit replay_scenes(const ReplayRequest& request) {
    claim({{request.junit, FileKind::junit}, {request.trace, FileKind::trace}});
    SceneReport report(request.engine.name, request.skip, request.json, request.junit);
    std::vector<std::filesystem::path> files;
    for (const std::filesystem::path& path : request.paths) {
        for (const std::filesystem::path& file : files_at(path, ".json")) files.push_back(file);
    }
    RemotePlayer player(request.engine);
    std::optional<FileWriter> trace;
    if (!request.trace.empty()) trace.emplace(request.trace);
    const auto replay = [&](const std::filesystem::path& file) {
        const Scene scene = read_scene_for(file, player.declaration());
        const auto why = why_unplayable(scene, player.declaration());
        const bool named = std::ranges::contains(request.paths, file);
        if (why && named) throw InputError(file.string() + ": " + *why);
        if (why) return report.skip(file, *why);
        std::optional<TraceWriter> writer;
        if (trace) writer.emplace(*trace, scene, player.declaration(), file, request.engine.name);
        const PlayOptions options{
            .skip = request.skip, .rerun = !request.once, .recorder = writer ? &*writer : nullptr};
        report.add(file, player.play(scene, options),
                   command_line("replay", file, request.engine, request.skip),
                   command_line("show", file, request.engine, request.skip) + " -o replay.html");
    };
    for (const std::filesystem::path& file : files) report.attempt([&] { replay(file); });
    if (trace && !report.refused()) trace->finish();
    return report.finish();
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
