#pragma once

#include <carom/props/files/failure_text.hpp>
#include <carom/props/search/batch/summary.hpp>

#include <filesystem>

// One form of the results for the terminal, JUnit and GitHub, so that they all say the same.
namespace carom {

/// One thing that held, failed, or was never tried.
struct Case {
    enum class State : std::uint8_t { held, failed, skipped };

    std::string group;  ///< A family, or "bugs", "scenes" or "baseline".
    std::string name;   ///< A property, an id, a file, or "motion".
    State state = State::held;
    FailureText text;    ///< For one that was skipped, the headline says why.
    double seconds = 0;  ///< Zero if it wasn't timed by itself.
};

/// `whole` and `command` are as for `text_of`.
Case case_of(std::span<const Bug> bugs, std::size_t place, std::string_view whole, std::string command);
std::vector<Case> bug_cases(const Summary& summary);
Case case_of(const Replayed& scene, std::string command);

/// The replayed scenes, and the changes from the baseline other than new findings.
std::vector<Case> side_cases(const Summary& summary);
/// Those and the bugs.
std::vector<Case> headline_cases(const Summary& summary);
/// Those, and one case for each family and property.
std::vector<Case> all_cases(const Summary& summary);

/// Leaves a report that says the run didn't finish, so that no way of ending leaves a passing or an old one.
/// Like the next, it does nothing for an empty path.
void start_junit(const std::filesystem::path& path, std::string_view engine);

/// It is the last file that a command writes. After an interrupt, it still says that the run didn't finish.
void finish_junit(const std::filesystem::path& path, const std::vector<Case>& cases, std::string_view engine,
                  double seconds);

/// On GitHub Actions, prints an annotation for each failure and adds to the job's summary.
void report_to_github(const std::vector<Case>& cases, std::string_view verdict);

}  // namespace carom
