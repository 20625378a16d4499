#include <carom/cli/options/options.hpp>
#include <carom/cli/output/terminal.hpp>
#include <carom/props/files/scene_file.hpp>
#include <carom/props/files/text.hpp>
#include <carom/props/model/errors.hpp>
#include <carom/props/process/cores.hpp>
#include <carom/props/search/edit/retune.hpp>

#include <fmt/format.h>

namespace carom {
namespace {

constexpr std::uint64_t max_jobs = 256;

Option repeating(Option option) {
    option.repeats = true;
    return option;
}

Option families_option(const char* name, const char* about, std::vector<const Family*>& target) {
    const auto add = [&target](const std::string& text) {
        if (parse_list(text).empty()) throw InputError("no family is named");
        for (const std::string& word : parse_list(text)) {
            target.push_back(family_named(word));
            if (target.back() != nullptr) continue;
            std::vector<std::string_view> names;
            for (const Family* family : all_families()) names.push_back(family->name);
            throw InputError(fmt::format("unknown family \"{}\"; {}", word, suggestion(word, names)));
        }
    };
    return repeating({name, "A,B", about, add});
}

}  // namespace

Option flag_option(std::string names, std::string help, bool& target) {
    return {std::move(names), "", std::move(help), [&target](const std::string& text) {
                if (text != "true" && text != "false") {
                    throw InputError("it takes no value but true or false");
                }
                target = text == "true";
            }};
}

Option text_option(std::string names, std::string value, std::string help, std::string& target) {
    return {std::move(names), std::move(value), std::move(help),
            [&target](const std::string& text) { target = text; }};
}

Option path_option(std::string names, std::string value, std::string help, std::filesystem::path& target) {
    const auto set = [&target](const std::string& text) {
        if (text.empty()) throw InputError("the path is empty");
        target = text;
    };
    return {.names = std::move(names),
            .value = std::move(value),
            .help = std::move(help),
            .set = set,
            .is_path = true};
}

Option paths_option(std::string names, std::string help, std::vector<std::filesystem::path>& target) {
    const auto add = [&target](const std::string& text) { target.emplace_back(text); };
    return repeating(
        {.names = std::move(names), .value = "PATH", .help = std::move(help), .set = add, .is_path = true});
}

Option count_option(std::string names, std::string help, std::uint64_t& target) {
    return {std::move(names), "N", std::move(help),
            [&target](const std::string& text) { target = parse_whole(text, 1, max_seed); }};
}

Option seconds_option(std::string names, std::string help, double& target) {
    return {std::move(names), "TIME", std::move(help),
            [&target](const std::string& text) { target = parse_seconds(text); }};
}

Option engine_option(EngineSpec& target) {
    return text_option("--engine", "E",
                       "exact (default), step, box2d, chipmunk, mutant:NAME, plugin:PATH or exec:COMMAND",
                       target.name);
}

Option timeout_option(EngineSpec& target) {
    return seconds_option("--timeout", "How long an outside engine may take over a frame (default 10s)",
                          target.timeout);
}

Option skip_option(Skips& target) {
    const auto add = [&target](const std::string& text) { add_skips(text, target); };
    return repeating({"--skip", "A,B",
                      "Leave these properties out; impact:walls or impact:balls does so only there", add});
}

Option once_option(bool& target) {
    return flag_option("--once", "Leave out the checks that play a scene again", target);
}

Option seed_option(std::uint64_t& target) {
    return {"--seed", "N", "The seed",
            [&target](const std::string& text) { target = parse_whole(text, 0, max_seed); }};
}

Option seeds_option(std::optional<SeedRange>& target) {
    return {"--seeds", "A..B", "Both ends included, or A.. for no end; each seed is one table in each family",
            [&target](const std::string& text) { target = parse_seeds(text); }};
}

Option jobs_option(unsigned& target) {
    target = std::min<unsigned>(usable_cores(), max_jobs);
    return {"-j,--jobs", "N", "Worker processes (default: one for each core)",
            [&target](const std::string& text) { target = unsigned(parse_whole(text, 1, max_jobs)); }};
}

Option out_option(std::filesystem::path& target) {
    target = "carom-out";
    return path_option("--out", "DIR", "Where the results and the failing scenes go (default carom-out)",
                       target);
}

Option json_option(bool& target) {
    return flag_option("--json", "Print one JSON document, and nothing else on standard output", target);
}

Option family_option(TableChoice& target) {
    return families_option("--family", "Kinds of table (default: every family that suits the engine)",
                           target.families);
}

Option skip_family_option(TableChoice& target) {
    return families_option("--skip-family", "Leave these kinds of table out", target.left_out);
}

Option table_option(TableChoice& target) {
    return path_option("--table", "FILE", "Keep this scene's walls, pockets, physics and kinds of ball",
                       target.table);
}

Option max_speed_option(TableChoice& target) {
    return {"--max-speed", "V",
            "Scale the shots so that the fastest is V (default: what suits the engine and the table)",
            [&target](const std::string& text) { target.max_speed = parse_positive(text); }};
}

Scene read_scene_for(const std::filesystem::path& path, const Declaration& engine) {
    Scene scene = read_scene_file(path);
    std::optional<Scene> now = retuned(scene, engine);
    if (!now) return scene;
    note(fmt::format("{}: the table of {} has changed, so the scene is played on it as it is now{}.",
                     path.string(), engine.name, scene.expect ? ", without its expect block" : ""));
    return std::move(*now);
}

Scene read_playable_scene(const std::filesystem::path& path, const Declaration& engine) {
    Scene scene = read_scene_for(path, engine);
    if (const auto why = why_unplayable(scene, engine)) throw InputError(path.string() + ": " + *why);
    return scene;
}

Brief brief_for(const TableChoice& choice, const Declaration& engine) {
    std::optional<Scene> table;
    if (!choice.table.empty()) table = read_playable_scene(choice.table, engine);
    return brief_of(engine, std::move(table), choice.max_speed);
}

}  // namespace carom
