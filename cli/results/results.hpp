#pragma once

#include <carom/cli/options/command.hpp>
#include <carom/cli/output/outputs.hpp>
#include <carom/props/search/batch/summary.hpp>

// Where the results of `run` and `merge` go.
namespace carom {

inline constexpr const char* summary_file = "summary.json";

struct Destinations {
    std::filesystem::path out;
    std::filesystem::path junit;
    bool json = false;
    bool counts = false;  ///< Whether the terminal gets the tables of counts.
};

Option junit_option(std::filesystem::path& target);
Option counts_option(bool& target);
Option accept_option(std::vector<std::string>& target);

/// Claims the files of a run or a merge, and marks its JUnit report as unfinished. Lock the folder first.
void claim_results(const Destinations& to, std::string_view engine,
                   const std::filesystem::path& baseline = {});

/// Writes the summary and the report as they stand.
void save_results(const Summary& summary, const std::filesystem::path& out,
                  std::span<const std::filesystem::path> shards = {});

/// OUT/WHAT-FAMILY-SEED.json
std::filesystem::path scene_path(const std::filesystem::path& out, std::string_view what,
                                 std::string_view family, std::uint64_t seed, std::string_view label = "");

/// The contents of such a file.
std::string evidence_text(Scene scene, std::string_view what, std::string_view family, std::uint64_t seed,
                          const std::string& note);

/// Throws `InputError` for a finished run that checked nothing, or had no table in common with its baseline,
/// and `RunError` for one that crashes or hangs cut short.
void refuse_empty_pass(const Summary& summary);

/// Writes every file and report, and prints the end of the summary. Returns the exit status.
/// `shards` are the folders that a merged summary came from.
Exit publish(const Summary& summary, const Destinations& to,
             std::span<const std::filesystem::path> shards = {});

}  // namespace carom
