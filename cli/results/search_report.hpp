#pragma once

#include <carom/cli/results/case.hpp>
#include <carom/cli/results/results.hpp>
#include <carom/props/files/json.hpp>

namespace carom {

/// A shrunk failure, with its scene on disk.
struct SavedFailure {
    Finding finding;
    std::string shrinking;  ///< As a sentence.
    std::filesystem::path scene;
    std::string next_step;  ///< The command that shows it again.

    [[nodiscard]] FailureText text() const { return text_of(finding, "", shrinking, next_step); }
};

/// The results of `props`, `fuzz` or `limits`, for the terminal, JSON, JUnit and GitHub.
class SearchReport {
  public:
    /// `group` names the command.
    SearchReport(std::string group, std::string engine, Destinations to);

    Json json;

    /// Saves the scene as PROPERTY-SOURCE.json, with the finding as its note, and overwrites nothing.
    [[nodiscard]] std::filesystem::path save(Scene scene, const Finding& finding,
                                             std::string_view source) const;

    void held(std::string_view name) { add({group_, std::string(name)}); }
    void skipped(std::string_view name, std::string why);
    /// Prints the lines under the headline, and returns the new entry of `findings`.
    Json& failed(std::string_view name, std::string headline, const SavedFailure& failure);

    /// The same with nothing printed, for a failure of which a bug will tell.
    Json& failed_quietly(std::string_view name, std::string headline, const SavedFailure& failure);
    /// Prints them, and lets them stand for the failures on GitHub.
    void add_bugs(std::span<const Bug> bugs, std::vector<Case> cases);

    /// Prints the last line and writes the files.
    Exit finish(std::string_view verdict);

  private:
    void add(Case result);

    std::string group_;
    Destinations to_;
    double start_;
    double last_case_ = start_;
    std::vector<Case> cases_;
    std::vector<Case> bugs_;
};

Json json_of(const SavedFailure& failure);

}  // namespace carom
