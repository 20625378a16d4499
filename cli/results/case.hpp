#pragma once

#include <carom/props/search/batch/summary.hpp>

#include <filesystem>

// One form of the results for the terminal, JUnit and GitHub, so that they all say the same.
namespace carom {

/// One thing that held, failed, or was never tried.
struct Case {
    enum class State : std::uint8_t { held, failed, skipped };

    std::string group;  ///< A family, or "scenes", or "baseline".
    std::string name;   ///< A property, a file, or "motion".
    State state = State::held;
    std::string headline;  ///< Of a failure; or why it was skipped.
    std::string message;
    std::string sequel;  ///< What replaying and shrinking showed, and the engine's log.
    std::string command;
    double seconds = 0;  ///< Zero if it wasn't timed by itself.
};

Case case_of(const Summary& summary, const std::string& family, const Failure& failure);
Case case_of(const Replayed& scene, const EngineSpec& engine, Properties skip);

/// The replayed scenes, and the changes from the baseline other than new findings.
std::vector<Case> side_cases(const Summary& summary);
/// Those, and one case for each family and property.
std::vector<Case> all_cases(const Summary& summary);

/// A failed case as lines for a person: the headline first, and the next step last.
std::string failure_text(const Case& failed);
/// Two spaces before each line.
std::string indented(std::string_view lines);
/// The end of the engine's log, if the finding has one, with a final newline.
std::string log_text(const Finding& finding);
/// "family pool, seeds 3, 8 (and 12 more tables)".
std::string tables_text(std::string_view family, const SomeTables& tables);

/// Leaves a report that says the run didn't finish, so that no way of ending leaves a passing or an old one.
/// Like the next, it does nothing for an empty path.
void start_junit(const std::filesystem::path& path, std::string_view engine);

/// It is the last file that a command writes. After an interrupt, it still says that the run didn't finish.
void finish_junit(const std::filesystem::path& path, const std::vector<Case>& cases, std::string_view engine,
                  double seconds);

/// On GitHub Actions, prints an annotation for each failure and adds to the job's summary.
void report_to_github(const std::vector<Case>& cases, std::string_view verdict);

}  // namespace carom
