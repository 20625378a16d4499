#pragma once

#include <carom/cli/options/command.hpp>
#include <carom/cli/results/case.hpp>
#include <carom/props/files/json.hpp>

#include <functional>

namespace carom {

/// The results of `replay` or `check`, scene by scene, for the terminal, JSON, JUnit and GitHub.
class SceneReport {
  public:
    /// `source` is the engine, or what stands for it.
    SceneReport(std::string source, Skips skip, bool json, std::filesystem::path junit);

    /// Does the work on one file. A bad one is named, and doesn't hide what is wrong with the next ones.
    void attempt(const std::function<void()>& work);

    /// `command` shows a failure again, `next_step` is what the terminal offers, and `more` joins the scene's
    /// JSON.
    void add(const std::string& file, const Outcome& outcome, std::string command, std::string next_step,
             const Json& more = Json::object());
    void skip(const std::string& file, const std::string& why);

    [[nodiscard]] bool refused() const { return refused_; }
    Exit finish();

  private:
    std::string source_;
    Skips skip_;
    bool json_;
    std::filesystem::path junit_;
    double start_;
    double last_case_ = start_;
    std::vector<Case> cases_;  ///< Those that held are kept only for a report that lists them.
    std::uint64_t scenes_ = 0;
    std::uint64_t failed_ = 0;
    Json skipped_ = Json::array();
    std::string end_states_;
    bool refused_ = false;
    bool checked_ = false;
};

}  // namespace carom
