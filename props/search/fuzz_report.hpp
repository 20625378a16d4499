#pragma once

#include <carom/props/model/outcome.hpp>

#include <filesystem>

namespace carom {

/// Names the engine, as --engine=E does. libFuzzer starts itself again through a shell and quotes nothing,
/// so an engine's command can't travel among the arguments.
inline constexpr const char* fuzzed_engine_variable = "CAROM_FUZZED_ENGINE";

/// What a fuzzer tells `carom fuzz` of the failure that ended it.
struct FuzzReport {
    Finding finding;
    std::string shrinking;     ///< As a sentence.
    std::string file;          ///< The saved scene's name, in the folder for results.
    std::uint64_t inputs = 0;  ///< Tried up to the failure.
};

void write_fuzz_report(const std::filesystem::path& path, const FuzzReport& report);

/// Throws `RunError` if the file is not such a report.
FuzzReport read_fuzz_report(const std::filesystem::path& path);

}  // namespace carom
