#include <carom/cli/commands/commands.hpp>
#include <carom/cli/fuzzing/campaign.hpp>
#include <carom/cli/options/options.hpp>
#include <carom/cli/output/command_line.hpp>
#include <carom/cli/output/terminal.hpp>
#include <carom/cli/results/search_report.hpp>
#include <carom/props/files/text.hpp>
#include <carom/props/process/interrupt.hpp>
#include <carom/props/search/workers/remote_player.hpp>

#include <fmt/format.h>

namespace carom {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 4> own_targets{"bounce", "exact", "step", "reader"};

struct FuzzRequest {
    Campaign campaign;
    std::vector<std::string> targets;
    EngineSpec engine{""};
    fs::path fuzzer;
    Skips skip;
    TableChoice tables;
    Destinations to;
};

/// The build folder and an installation both have `libexec` and `share` beside `bin`.
fs::path installed(std::string_view part) {
    return fs::read_symlink("/proc/self/exe").parent_path().parent_path() / part;
}

fs::path own_fuzzer(std::string_view name) {
    fs::path program = installed("libexec/carom") / fmt::format("fuzz-{}", name);
    if (fs::exists(program)) return program;
    throw RunError(
        fmt::format("{} is missing. The fuzzers are built only by clang with its libFuzzer runtime: "
                    "install that (on Debian, clang-22 and libclang-rt-22-dev) and build all targets of the "
                    "release preset. In a checkout, ci/test does both.",
                    program.string()));
}

std::vector<std::string> scene_flags(const FuzzRequest& request) {
    std::vector<std::string> flags{fmt::format("--patience={}", request.engine.timeout), "-max_len=4096"};
    // Favouring quick inputs goes by the clock, and a run of so many inputs should repeat.
    if (request.campaign.runs == 0) flags.emplace_back("-entropic_scale_per_exec_time=1");
    flags.push_back("--skip=" + to_text(request.skip));
    if (request.tables.max_speed) flags.push_back(fmt::format("--max-speed={}", *request.tables.max_speed));
    return flags;
}

/// An engine's name as a folder's.
std::string folder_for(std::string name) {
    std::ranges::replace_if(name, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '-');
    return name.substr(name.size() - std::min<std::size_t>(name.size(), 100));
}

FuzzTarget target_named(const std::string& name, const FuzzRequest& request) {
    const fs::path seeds = installed("share/carom/fuzz");
    if (name == "reader") {
        return {name,  own_fuzzer(name),     {"-max_len=2048"}, {seeds / "reader", seeds / "scenes"},
                false, seeds / "reader.dict"};
    }
    FuzzTarget target{folder_for(name), {}, scene_flags(request), {seeds / "scenes"}};
    if (name == "bounce") {
        target.program = own_fuzzer(name);
    } else {
        target.program = own_fuzzer("scene");
        target.engine = name;
    }
    return target;
}

/// Each is one of `own_targets`, or an engine.
std::vector<std::string> chosen_targets(const FuzzRequest& request) {
    std::vector<std::string> names = request.targets;
    if (names.empty() && request.engine.name.empty()) return {own_targets.begin(), own_targets.end()};
    if (names.empty()) return {RemotePlayer(request.engine).spec().name};
    return names;
}

std::vector<std::string> target_names_in(const std::string& list) {
    std::vector<std::string> names;
    for (const std::string& name : parse_list(list)) {
        if (!std::ranges::contains(own_targets, name)) {
            throw InputError(fmt::format("unknown target \"{}\"; {}", name, suggestion(name, own_targets)));
        }
        if (!std::ranges::contains(names, name)) names.push_back(name);
    }
    if (names.empty()) throw InputError("no target is named");
    return names;
}

/// `engine` is empty where `carom replay` can't show the failure.
void report_target(const TargetResult& result, const std::string& engine, const FuzzRequest& request,
                   SearchReport& report) {
    const auto rate = std::uint64_t(double(result.inputs) / std::max(result.seconds, 1e-3));
    const std::string work = fmt::format("{} ({} a second), {} kept", counted(result.inputs, "input"),
                                         with_commas(rate), with_commas(result.corpus));
    report.json["targets"].push_back({{"name", result.name},
                                      {"inputs", result.inputs},
                                      {"features", result.features},
                                      {"corpus", result.corpus},
                                      {"seconds", result.seconds},
                                      {"log", result.log.string()}});
    if (!result.failure && result.inputs == 0) {
        if (interrupted()) return report.skipped(result.name, "It was not reached.");
        throw RunError(fmt::format("the {} fuzzer tried no input, which is not a pass; its log is {}",
                                   result.name, result.log.string()));
    }
    if (!result.failure) {
        say(fmt::format("ok   {:7} {}", result.name, work), Tone::good);
        return report.held(result.name);
    }
    const fs::path scene = request.to.out / result.failure->file;
    const std::string next_step =
        engine.empty() ? "Saved as " + scene.string()
                       : command_line("replay", scene, {engine, request.engine.timeout}, request.skip);
    const SavedFailure failure{result.failure->finding, result.failure->shrinking, scene, next_step};
    const std::string headline =
        fmt::format("FAIL {:7} {}, after {}; the log is {}", result.name, name_of(failure.finding.property),
                    counted(result.inputs, "input"), result.log.string());
    say(headline, Tone::bad);
    report.failed(result.name, headline, failure)["target"] = result.name;
}

Exit run_fuzzers(const FuzzRequest& request) {
    refuse_non_folder(request.to.out);
    const FolderLock lock(request.to.out / "fuzz");
    SearchReport report("fuzz", request.engine.name, request.to);
    Campaign campaign = request.campaign;
    campaign.out = request.to.out;
    if (campaign.corpus.empty()) campaign.corpus = campaign.out / "corpus";
    campaign.timeout = 2 * request.engine.timeout;
    std::vector<std::string> engines;
    if (!request.fuzzer.empty()) {
        if (!fs::is_regular_file(request.fuzzer)) {
            throw InputError("--fuzzer: there is no file " + request.fuzzer.string());
        }
        campaign.targets = {{folder_for(request.fuzzer.filename()),
                             fs::absolute(request.fuzzer),
                             scene_flags(request),
                             {installed("share/carom/fuzz/scenes")}}};
        engines = {""};
    } else {
        for (const std::string& name : chosen_targets(request)) {
            campaign.targets.push_back(target_named(name, request));
            engines.push_back(name == "bounce" ? "" : name == "reader" ? "exact" : name);
        }
    }
    report.json["seed"] = campaign.seed;
    const std::vector<TargetResult> results = run_campaign(campaign);
    for (std::size_t i = 0; i < results.size(); ++i) report_target(results[i], engines[i], request, report);
    say(fmt::format("The next run goes on from the inputs kept in {}.", campaign.corpus.string()));
    return report.finish(
        fmt::format("{}: {} failed", counted(results.size(), "fuzz target"), report.json["findings"].size()));
}

}  // namespace

Command fuzz_command() {
    const auto request = std::make_shared<FuzzRequest>();
    Campaign& campaign = request->campaign;
    Option engine = engine_option(request->engine);
    engine.help = "Fuzz only whole scenes, on this engine";
    Option seed = seed_option(campaign.seed);
    seed.help = "libFuzzer's seed (default 1)";
    const Option targets{"--target", "A,B",
                         "Any of bounce, exact, step and reader (default: all, unless --engine is given)",
                         [request](const std::string& text) { request->targets = target_names_in(text); }};
    return {
        .name = "fuzz",
        .about = "Run the coverage-guided fuzzers, and shrink what they find",
        .examples =
            "  carom fuzz --time 60s\n"
            "  carom fuzz --target exact --time 20m\n"
            "  carom fuzz --fuzzer build/my_fuzzer    one that carom_add_fuzzer() built",
        .options = {seconds_option("--time", "How long to fuzz, for all targets together (default 60s)",
                                   campaign.seconds),
                    count_option("--runs", "Stop each process sooner, after this many inputs", campaign.runs),
                    targets, engine,
                    path_option("--fuzzer", "FILE", "Run your own fuzzer instead", request->fuzzer),
                    path_option("--corpus", "DIR",
                                "Where inputs are kept between runs (default: corpus, in --out)",
                                campaign.corpus),
                    seed, timeout_option(request->engine), skip_option(request->skip),
                    max_speed_option(request->tables), jobs_option(campaign.jobs),
                    out_option(request->to.out), json_option(request->to.json),
                    junit_option(request->to.junit)},
        .run = [request] { return run_fuzzers(*request); }};
}

}  // namespace carom
