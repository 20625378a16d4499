#include <carom/cli/commands/commands.hpp>
#include <carom/cli/options/options.hpp>
#include <carom/cli/output/command_line.hpp>
#include <carom/cli/output/terminal.hpp>
#include <carom/cli/results/search_report.hpp>
#include <carom/props/files/text.hpp>
#include <carom/props/laws/law.hpp>

#include <fmt/format.h>

namespace carom {
namespace {

struct PropsRequest {
    EngineSpec engine;
    Skips skip;
    TableChoice tables;
    std::vector<std::string> laws;  ///< Empty: all.
    std::uint64_t seed = 1;
    std::uint64_t cases = 1000;
    bool fail_fast = false;
    Destinations to;
};

std::vector<std::string> law_names_in(const std::string& list) {
    std::vector<std::string_view> known;
    for (const Law& law : all_laws()) known.push_back(law.name);
    std::vector<std::string> names = parse_list(list);
    if (names.empty()) throw InputError("no law is named");
    for (const std::string& name : names) {
        if (std::ranges::contains(known, name)) continue;
        throw InputError(fmt::format("unknown law \"{}\"; {}", name, suggestion(name, known)));
    }
    return names;
}

SavedFailure save_counterexample(const Law& law, const Counterexample& example, const PropsRequest& request,
                                 RemotePlayer& player, const SearchReport& report) {
    Shrunk shrunk{example.scene, example.finding};
    // Only what a check sees will replay, and only that can be followed out of the law's own setting.
    const bool replays =
        plays_the_engine(law.setting) &&
        find(player.play(example.scene, {.skip = request.skip}), example.finding.property) != nullptr;
    if (replays) {
        shrunk = shrink(example.scene, example.finding, player,
                        {.skip = request.skip, .max_speed = request.tables.max_speed});
    }
    const std::filesystem::path file =
        report.save(shrunk.scene, shrunk.finding, fmt::format("{}-{}", law.name, request.seed));
    const std::string again =
        fmt::format("Saved as {}; again: carom props --law {} --seed {} --cases {}{}", file.string(),
                    law.name, request.seed, request.cases, engine_arguments(request.engine, request.skip));
    return {shrunk.finding, describe_shrinking(example.scene, shrunk.scene), file,
            replays ? command_line("replay", file, request.engine, request.skip) : again};
}

void report_law(const Law& law, const Bench& bench, const PropsRequest& request, RemotePlayer& player,
                SearchReport& report) {
    if (const auto reason = why_untried(law, bench)) {
        say(fmt::format("skip {:30}{}", law.name, *reason), Tone::warning);
        report.json["skipped"].push_back(law.name);
        return report.skipped(law.name, *reason);
    }
    show_progress(fmt::format("Trying {}", law.name));
    const LawResult result = try_law(law, bench, request.seed, int(request.cases));
    report.json["laws"].push_back(
        {{"name", law.name}, {"cases", result.cases}, {"held", !result.counterexample}});
    if (!result.counterexample) {
        say(fmt::format("ok   {:30}{}", law.name, law.about), Tone::good);
        return report.held(law.name);
    }
    const std::string headline =
        fmt::format("FAIL {:30}{}, in case {}", law.name, name_of(result.counterexample->finding.property),
                    result.cases + 1);
    say(headline, Tone::bad);
    report.failed(law.name, headline,
                  save_counterexample(law, *result.counterexample, request, player, report))["law"] =
        law.name;
}

Exit try_laws(const PropsRequest& request) {
    SearchReport report("props", request.engine.name, request.to);
    report.json.update({{"seed", request.seed}, {"laws", Json::array()}, {"skipped", Json::array()}});
    RemotePlayer player(request.engine);
    const Bench bench{brief_for(request.tables, player.declaration()).engine,
                      [&](const Scene& scene, const PlayOptions& how) { return player.play(scene, how); },
                      request.skip};
    std::vector<const Law*> chosen;
    for (const Law& law : all_laws()) {
        if (request.laws.empty() || std::count(request.laws.begin(), request.laws.end(), law.name) > 0) {
            chosen.push_back(&law);
        }
    }
    // The other laws are of carom's own functions, and say nothing of the engine.
    const auto is_of_engine = [](const Law* law) { return plays_the_engine(law->setting); };
    const auto tries_engine = [&](const Law* law) { return is_of_engine(law) && !why_untried(*law, bench); };
    if (std::ranges::any_of(chosen, is_of_engine) && std::ranges::none_of(chosen, tries_engine)) {
        throw InputError("none of these laws can be tried on this engine, which is not a pass");
    }
    for (const Law* law : chosen) {
        report_law(*law, bench, request, player, report);
        if (request.fail_fast && !report.json["findings"].empty()) break;
    }
    return report.finish(fmt::format(
        "{} on {}, {} each from seed {}: {} failed", counted(report.json["laws"].size(), "law"),
        request.engine.name, counted(request.cases, "case"), request.seed, report.json["findings"].size()));
}

}  // namespace

Command props_command() {
    const auto request = std::make_shared<PropsRequest>();
    Option seed = seed_option(request->seed);
    seed.help = "RapidCheck's seed (default 1)";
    const Option cases{
        "--cases", "N", "Cases for each law (default 1000)",
        [request](const std::string& text) { request->cases = parse_whole(text, 1, 100'000'000); }};
    const Option laws{"--law", "A,B", "Try only these laws",
                      [request](const std::string& text) { request->laws = law_names_in(text); }};
    return {.name = "props",
            .about = "Try the laws of motion on cases that RapidCheck generates",
            .examples =
                "  carom props --engine step\n"
                "  carom props --engine 'exec:node my-engine.js' --seed 7 --cases 200",
            .options = {engine_option(request->engine), timeout_option(request->engine), seed, cases, laws,
                        skip_option(request->skip), max_speed_option(request->tables),
                        flag_option("--fail-fast", "Stop at the first law that fails", request->fail_fast),
                        out_option(request->to.out), json_option(request->to.json),
                        junit_option(request->to.junit)},
            .run = [request] { return try_laws(*request); }};
}

}  // namespace carom
