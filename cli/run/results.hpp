#pragma once

#include <carom/cli/command.hpp>
#include <carom/props/search/batch/summary.hpp>

// Where the results of `run` and `merge` go.
namespace carom {

inline constexpr const char* summary_file = "summary.json";

struct Destinations {
    std::filesystem::path out;
    std::filesystem::path junit;
    bool json = false;
};

Option junit_option(std::filesystem::path& target);

/// Throws `InputError` if writing results into the folder would replace a file that isn't carom's.
void refuse_foreign_files(const std::filesystem::path& out);

/// OUT/WHAT-FAMILY-SEED.json
std::filesystem::path scene_path(const std::filesystem::path& out, std::string_view what,
                                 std::string_view family, std::uint64_t seed);

/// Throws `InputError` for a finished run that checked nothing, or had no table in common with its baseline.
void refuse_empty_pass(const Summary& summary);

/// Writes every file and report, and prints the end of the summary. Returns the exit status.
/// `shards` are the folders that a merged summary came from.
Exit publish(const Summary& summary, const Destinations& to, bool failed,
             std::span<const std::filesystem::path> shards = {});

}  // namespace carom
