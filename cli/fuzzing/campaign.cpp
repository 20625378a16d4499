#include <carom/cli/fuzzing/campaign.hpp>
#include <carom/cli/fuzzing/fuzzer_process.hpp>
#include <carom/cli/terminal.hpp>
#include <carom/props/errors.hpp>
#include <carom/props/files/disk.hpp>
#include <carom/props/search/interrupt.hpp>

#include <fmt/format.h>

#include <list>

namespace carom {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_log = std::size_t{1} << 30;

/// One process's turn at one target. Several at the same target share its corpus as they go.
class Turn {
  public:
    Turn(const Campaign& campaign, std::size_t number, double seconds)
        : campaign_(campaign),
          target_(campaign.targets[number % campaign.targets.size()]),
          stem_(campaign.out / "fuzz" /
                fmt::format("{}-{}", target_.name, 1 + number / campaign.targets.size())) {
        fs::create_directories(stem_.parent_path());
        fs::create_directories(corpus());
        for (const char* ending : {".report", ".input", ".smallest"}) fs::remove(file(ending));
        std::vector<std::string> arguments{
            fmt::format("-max_total_time={}", std::max(1L, std::lround(seconds))),
            fmt::format("-runs={}", campaign.runs > 0 ? std::to_string(campaign.runs) : "-1"),
            // libFuzzer takes a 32-bit seed, and zero would mean the clock.
            fmt::format("-seed={}", 1 + (campaign.seed * 1000 + number) % 0x7fffffff),
            "-exact_artifact_path=" + file(".input").string(), corpus()};
        arguments.insert(arguments.end(), target_.seeds.begin(), target_.seeds.end());
        if (target_.plays_scenes) arguments.push_back("--report=" + file(".report").string());
        process_.emplace(target_.program, with_flags(arguments), file(".log"));
    }

    Process& process() { return process_.value().process(); }

    /// Ends the process if it still runs, and adds what it did to `result`.
    void finish(TargetResult& result) {
        const int status = !interrupted() && process().has_news() ? process_.value().wait() : 0;
        process_.reset();
        result.seconds += seconds_now() - start_;
        const std::string log = fs::exists(file(".log")) ? read_file(file(".log"), longest_log) : "";
        const FuzzerStatus last = last_status(log);
        const std::optional<FuzzReport> failure =
            status != 0 ? std::optional(failure_of(status, log)) : std::nullopt;
        result.inputs += std::max(last.inputs, failure ? failure->inputs : 0);
        result.features = std::max(result.features, last.features);
        if (result.failure) return;
        result.failure = failure;
        result.log = file(".log");
    }

    /// Drops the inputs whose coverage the smaller ones have too.
    void minimise_corpus() const {
        const fs::path kept = file(".kept");
        fs::remove_all(kept);
        fs::create_directories(kept);
        if (run({"-merge=1", "-merge_control_file=" + (kept.string() + ".list"), kept, corpus()}) == 0 &&
            !fs::is_empty(kept)) {
            for (const fs::directory_entry& entry : fs::directory_iterator(corpus())) {
                // libFuzzer names its files by their SHA-1. Any other file is the user's.
                const std::string name = entry.path().filename();
                const bool generated =
                    name.size() == 40 && name.find_first_not_of("0123456789abcdef") == name.npos;
                if (generated && !fs::exists(kept / name)) fs::remove(entry);
            }
        }
        fs::remove_all(kept);
        fs::remove(file(".kept.list"));
    }

    [[nodiscard]] fs::path corpus() const { return fs::absolute(campaign_.corpus / target_.name); }

  private:
    [[nodiscard]] fs::path file(std::string_view ending) const { return fs::absolute(stem_).concat(ending); }

    [[nodiscard]] std::vector<std::string> with_flags(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), target_.flags.begin(), target_.flags.end());
        arguments.push_back(fmt::format("-timeout={:.0f}", std::ceil(campaign_.timeout)));
        return arguments;
    }

    [[nodiscard]] int run(const std::vector<std::string>& arguments) const {
        return FuzzerProcess(target_.program, with_flags(arguments), "/dev/null").wait();
    }

    [[nodiscard]] FuzzReport failure_of(int status, const std::string& log) const {
        if (fs::exists(file(".report"))) return read_fuzz_report(file(".report"));
        const std::string end = log.substr(log.size() - std::min<std::size_t>(log.size(), 1000));
        if (target_.plays_scenes || !fs::exists(file(".input"))) {
            throw RunError(
                fmt::format("the {} fuzzer ended with status {}, and no input is to blame. {} ends:\n{}",
                            target_.name, status, file(".log").string(), end));
        }
        const std::string input = read_file(file(".input"), longest_log);
        (void)run({"-minimize_crash=1", "-runs=20000", "-exact_artifact_path=" + file(".smallest").string(),
                   file(".input")});
        const std::string smallest =
            fs::exists(file(".smallest")) ? read_file(file(".smallest"), longest_log) : input;
        return {{.property = Property::crash, .message = "The scene reader failed on this file.", .log = end},
                fmt::format("Shrunk from {} bytes to {}.", input.size(), smallest.size()),
                keep_file(campaign_.out / "crash-reader.json", smallest).path.filename()};
    }

    const Campaign& campaign_;
    const FuzzTarget& target_;
    fs::path stem_;
    double start_ = seconds_now();
    std::optional<FuzzerProcess> process_;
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
        while (!turn.process().has_news() && !interrupted()) {
            show_progress(fmt::format("Fuzzing {}: {} of {}", result.name,
                                      duration_text(seconds_now() - start), duration_text(seconds)));
            Process::wait_for_any(std::array{&turn.process()}, 1);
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
