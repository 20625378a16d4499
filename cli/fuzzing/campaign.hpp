#pragma once

#include <carom/props/search/fuzz_report.hpp>

namespace carom {

/// One libFuzzer program, and what to run it with.
struct FuzzTarget {
    std::string name;  ///< Also names its folders.
    std::filesystem::path program;
    std::vector<std::string> flags;
    std::vector<std::filesystem::path> seeds;
    bool plays_scenes = true;  ///< Such a program shrinks and saves its own failures.
    std::filesystem::path dictionary;
    std::string engine;  ///< For carom's own fuzzer of scenes.
};

struct Campaign {
    std::vector<FuzzTarget> targets;
    double seconds = 60;     ///< For all targets together.
    std::uint64_t runs = 0;  ///< If not zero, each process also stops after this many inputs.
    std::uint64_t seed = 1;
    unsigned jobs = 1;
    std::filesystem::path out;
    std::filesystem::path corpus;
    double timeout = 10;  ///< Seconds for one input. An outside engine is timed by frames instead.
};

struct TargetResult {
    std::string name;
    std::uint64_t inputs = 0;
    std::uint64_t features = 0;  ///< libFuzzer's count of the coverage reached.
    std::uint64_t corpus = 0;    ///< Files kept.
    double seconds = 0;          ///< Summed over its processes.
    std::filesystem::path log;
    std::optional<FuzzReport> failure;
};

/// Runs the targets in child processes, and then minimises each corpus. If the user interrupts, it returns
/// what was done so far.
std::vector<TargetResult> run_campaign(const Campaign& campaign);

}  // namespace carom
