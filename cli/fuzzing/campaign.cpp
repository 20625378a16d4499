#include <carom/cli/fuzzing/campaign.hpp>
#include <carom/cli/fuzzing/scratch.hpp>
#include <carom/cli/output/outputs.hpp>
#include <carom/cli/output/terminal.hpp>
#include <carom/props/files/disk.hpp>
#include <carom/props/model/errors.hpp>
#include <carom/props/process/child.hpp>
#include <carom/props/process/interrupt.hpp>
#include <carom/props/search/workers/engine_spec.hpp>

#include <fcntl.h>
#include <fmt/format.h>

#include <list>

namespace carom {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_log = std::size_t{1} << 30;

/// From the last status line in a libFuzzer log, such as "#4096 pulse cov: 310 ft: 1200 ...": inputs and
/// features.
std::array<std::uint64_t, 2> last_status(const std::string& log) {
    const std::size_t features = log.rfind(" ft: ");
    const std::size_t line = log.rfind("\n#", features);
    if (features == std::string::npos || line == std::string::npos) return {};
    return {std::strtoull(&log[line + 2], nullptr, 10), std::strtoull(&log[features + 5], nullptr, 10)};
}

fs::path log_of(const Campaign& campaign, std::size_t turn) {
    const std::size_t targets = campaign.targets.size();
    return fs::absolute(campaign.out) / "fuzz" /
           fmt::format("{}-{}.log", campaign.targets[turn % targets].name, 1 + turn / targets);
}

/// One process's turn at one target. Several at the same target share its corpus as they go.
class Turn {
  public:
    Turn(const Campaign& campaign, std::size_t number, double seconds)
        : campaign_(campaign),
          target_(campaign.targets[number % campaign.targets.size()]),
          log_(log_of(campaign, number)),
          scratch_(log_.parent_path()) {
        fs::create_directories(corpus());
        scratch_.link("fuzzer", target_.program);
        scratch_.link("corpus", corpus());
        scratch_.link("out", campaign.out);
        write_file(log_, fuzz_log_banner);
        std::vector<std::string> arguments{
            fmt::format("-max_total_time={}", std::max(1L, std::lround(seconds))),
            fmt::format("-runs={}", campaign.runs > 0 ? std::to_string(campaign.runs) : "-1"),
            // libFuzzer takes a 32-bit seed, and zero would mean the clock.
            fmt::format("-seed={}", 1 + (campaign.seed * 1000 + number) % 0x7fffffff),
            "-exact_artifact_path=" + scratch_ / "input", corpus()};
        arguments.insert(arguments.end(), target_.seeds.begin(), target_.seeds.end());
        if (!target_.dictionary.empty()) arguments.push_back("-dict=" + target_.dictionary.string());
        if (target_.plays_scenes) {
            arguments.insert(arguments.end(),
                             {"--report=" + scratch_ / "report", "--out=" + campaign.out.string()});
        }
        child_.emplace([&] { become_fuzzer(target_.program, arguments, log_); }, Child::Stop::at_once);
    }

    Child& child() { return child_.value(); }

    /// Ends the process if it still runs, and adds what it did to `result`.
    void finish(TargetResult& result) {
        const int status = interrupted() ? 0 : child().status();
        child_.reset();
        result.seconds += seconds_now() - start_;
        const std::string log = read_file(log_, longest_log);
        const auto [inputs, features] = last_status(log);
        const std::optional<FuzzReport> failure =
            status != 0 ? std::optional(failure_of(status, log)) : std::nullopt;
        result.inputs += std::max(inputs, failure ? failure->inputs : 0);
        result.features = std::max(result.features, features);
        if (result.failure) return;
        result.failure = failure;
        result.log = log_;
    }

    /// Drops the inputs whose coverage the smaller ones have too.
    void minimise_corpus() const {
        const fs::path kept = scratch_ / "kept";
        fs::create_directories(kept);
        const int status =
            run({"-merge=1", "-merge_control_file=" + scratch_ / "list", "--out=" + scratch_ / "out",
                 "-artifact_prefix=" + scratch_ / "", kept, scratch_ / "corpus"});
        if (status != 0 || fs::is_empty(kept)) return;
        for (const fs::directory_entry& entry : fs::directory_iterator(corpus())) {
            // libFuzzer names its files by their SHA-1. Any other file is the user's.
            const std::string name = entry.path().filename();
            const bool generated =
                name.size() == 40 && name.find_first_not_of("0123456789abcdef") == name.npos;
            if (generated && !fs::exists(kept / name)) fs::remove(entry);
        }
    }

    [[nodiscard]] fs::path corpus() const { return fs::absolute(campaign_.corpus / target_.name); }

  private:
    void become_fuzzer(const fs::path& program, std::vector<std::string> words, const fs::path& log) const {
        dup2(open(log.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC), STDOUT_FILENO);
        dup2(STDOUT_FILENO, STDERR_FILENO);
        dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
        if (!target_.engine.empty()) setenv(fuzzed_engine_variable, target_.engine.c_str(), 1);
        const bool outside = !target_.engine.empty() && !is_builtin({target_.engine});
        words.insert(words.begin(), target_.flags.begin(), target_.flags.end());
        words.insert(words.begin(),
                     {program, fmt::format("-timeout={:.0f}", outside ? 0 : std::ceil(campaign_.timeout))});
        become(words);
    }

    [[nodiscard]] int run(const std::vector<std::string>& arguments) const {
        Child fuzzer([&] { become_fuzzer(scratch_ / "fuzzer", arguments, "/dev/null"); },
                     Child::Stop::at_once);
        for (; !fuzzer.has_ended(); fuzzer.wait(1)) {
            if (interrupted()) throw Interrupted{};
        }
        return fuzzer.status();
    }

    [[nodiscard]] FuzzReport failure_of(int status, const std::string& log) const {
        if (fs::exists(scratch_ / "report")) return read_fuzz_report(scratch_ / "report");
        const std::string end = log.substr(log.size() - std::min<std::size_t>(log.size(), 1000));
        if (target_.plays_scenes || !fs::exists(scratch_ / "input")) {
            throw RunError(
                fmt::format("the {} fuzzer ended with status {}, and no input is to blame. {} ends:\n{}",
                            target_.name, status, log_.string(), end));
        }
        const std::string input = read_file(scratch_ / "input", longest_log);
        (void)run({"-minimize_crash=1", "-runs=20000", "-exact_artifact_path=" + scratch_ / "smallest",
                   scratch_ / "input"});
        const std::string smallest =
            fs::exists(scratch_ / "smallest") ? read_file(scratch_ / "smallest", longest_log) : input;
        return {{.property = Property::crash, .message = "The scene reader failed on this file.", .log = end},
                fmt::format("Shrunk from {} bytes to {}.", input.size(), smallest.size()),
                keep_file(campaign_.out / "crash-reader.json", smallest).path.filename()};
    }

    const Campaign& campaign_;
    const FuzzTarget& target_;
    fs::path log_;
    Scratch scratch_;
    double start_ = seconds_now();
    std::optional<Child> child_;
};

/// Runs the turns from `first` up to `end` side by side.
void run_wave(const Campaign& campaign, std::size_t first, std::size_t end, double seconds,
              std::vector<TargetResult>& results) {
    std::list<Turn> turns;
    for (std::size_t number = first; number < end; ++number) turns.emplace_back(campaign, number, seconds);
    const double start = seconds_now();
    std::size_t number = first;
    for (Turn& turn : turns) {
        TargetResult& result = results[number++ % results.size()];
        while (!turn.child().has_ended() && !interrupted()) {
            show_progress(fmt::format("Fuzzing {}: {} of {}", result.name,
                                      duration_text(seconds_now() - start), duration_text(seconds)));
            turn.child().wait(1);
        }
        turn.finish(result);
    }
    number = first;
    for (const Turn& turn : turns) {
        TargetResult& result = results[number % results.size()];
        if (number++ < results.size() && !result.failure && !interrupted()) {
            show_progress("Minimising the corpus of " + result.name);
            turn.minimise_corpus();
        }
        result.corpus = std::distance(fs::directory_iterator(turn.corpus()), fs::directory_iterator{});
    }
}

}  // namespace

std::vector<TargetResult> run_campaign(const Campaign& campaign) {
    std::vector<TargetResult> results;
    for (const FuzzTarget& target : campaign.targets) results.push_back({target.name});
    const std::size_t turns = std::max<std::size_t>(results.size(), campaign.jobs);
    const std::size_t waves = (turns + campaign.jobs - 1) / campaign.jobs;
    std::vector<Output> logs;
    for (std::size_t turn = 0; turn < turns; ++turn) {
        logs.push_back({log_of(campaign, turn), FileKind::fuzz_log});
    }
    claim(logs);
    try {
        for (std::size_t first = 0; first < turns && !interrupted(); first += campaign.jobs) {
            run_wave(campaign, first, std::min(first + campaign.jobs, turns),
                     campaign.seconds / double(waves), results);
        }
    } catch (const Interrupted&) {
        // The corpus is on disk already, and the caller still prints what was done.
    }
    clear_progress();
    return results;
}

}  // namespace carom
