#include <carom/cli/commands/commands.hpp>
#include <carom/cli/options/options.hpp>
#include <carom/cli/output/command_line.hpp>
#include <carom/cli/output/terminal.hpp>
#include <carom/props/files/disk.hpp>
#include <carom/props/files/failure_text.hpp>
#include <carom/props/files/scene_file.hpp>
#include <carom/props/process/interrupt.hpp>
#include <carom/props/search/shrink/shrink.hpp>

#include <fmt/format.h>

namespace carom {
namespace {

struct ShrinkRequest {
    std::filesystem::path file;
    std::filesystem::path output;
    EngineSpec engine;
    Skips skip;
    Skips wanted;
    TableChoice tables;
    bool once = false;
    std::uint64_t plays = ShrinkOptions{}.plays;
};

/// The failure that the user asked for, or that carom named the file after, or else the first.
const Finding* finding_to_keep(const Outcome& outcome, const ShrinkRequest& request) {
    const Finding* first = nullptr;
    for (const Finding& finding : outcome.findings) {
        if (!request.wanted.empty() && !request.wanted.has(finding.property)) continue;
        if (request.file.filename().string().starts_with(name_of(finding.property))) return &finding;
        if (first == nullptr || first->property == Property::expectation) first = &finding;
    }
    return first;
}

Exit shrink_file(const ShrinkRequest& request) {
    RemotePlayer player(request.engine);
    const Scene scene = read_playable_scene(request.file, player.declaration());
    const Outcome outcome = player.play(scene, {.skip = request.skip, .rerun = !request.once});
    if (outcome.findings.empty()) {
        note(fmt::format(
            "Nothing to shrink: {} holds on {}. If it failed on another engine, name that with --engine.",
            request.file.string(), request.engine.name));
        return Exit::held;
    }
    const Finding* finding = finding_to_keep(outcome, request);
    if (finding == nullptr) {
        throw InputError(fmt::format("--property: {} doesn't fail that; it fails {}", request.file.string(),
                                     name_of(outcome.findings.front().property)));
    }
    note(text_of(*finding).whole());
    const int plays = int(std::min<std::uint64_t>(request.plays, std::numeric_limits<int>::max()));
    const Shrunk shrunk =
        shrink(scene, *finding, player,
               {.skip = request.skip, .max_speed = request.tables.max_speed, .plays = plays});
    FailureText text{.message = describe_shrinking(scene, shrunk.scene) + '\n' + shrunk.finding.message};
    if (finding->property == Property::expectation) {
        text.message = "The scene is left as it is, because its expect block fits no other.";
    }
    if (request.output.empty()) {
        print_raw(scene_text(shrunk.scene));
    } else {
        // The scene that a user brought may be the only record of a bug, so nothing is overwritten.
        text.command = command_line("replay", keep_file(request.output, scene_text(shrunk.scene)).path,
                                    request.engine, request.skip);
    }
    note(text.details());
    return interrupted() ? Exit::interrupted : Exit::finding;
}

}  // namespace

Command shrink_command() {
    const auto request = std::make_shared<ShrinkRequest>();
    Option property = skip_option(request->wanted);
    property.names = "--property";
    property.value = "P";
    property.help = "The failure to keep, if the scene has several (default: the first)";
    Option max_speed = max_speed_option(request->tables);
    max_speed.help = "Make no ball faster than this, or than it was (default: the engine's limit)";
    return {.name = "shrink",
            .about = "Print the smallest scene found that fails the same way",
            .examples =
                "  carom shrink dump.json --engine 'exec:node my-engine.js' > small.json\n"
                "  carom shrink dump.json --engine step --property tunnelling -o small.json",
            .options = {required(path_option("FILE", "FILE", "A scene that fails", request->file)),
                        path_option("-o,--output", "FILE", "Write the scene here instead of printing it",
                                    request->output),
                        engine_option(request->engine), timeout_option(request->engine), property,
                        skip_option(request->skip), once_option(request->once), max_speed,
                        count_option("--plays", "Try about this many smaller scenes at most (default 2000)",
                                     request->plays)},
            .run = [request] { return shrink_file(*request); }};
}

}  // namespace carom
