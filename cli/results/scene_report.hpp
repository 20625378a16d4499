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

    /// Call before any scene, if `finish` will get bugs. They then say what is wrong, and a scene gets only a
    /// line.
    void await_bugs() { has_bugs_ = true; }

    [[nodiscard]] bool refused() const { return refused_; }
    /// `commands` has the next step for each bug.
    Exit finish(std::span<const Bug> bugs = {}, std::span<const std::string> commands = {});

  private:
    /// Whether a scene fails can be told only once its bugs are known.
    struct Played {
        Case result;
        std::vector<Signature> signatures;  ///< Of its findings, and then of its others.
        Json json;
        std::string balls;  ///< As JSON, which is too long a list for a `Json`.
    };

    void judge_by(std::span<const Bug> bugs);
    void print_json(std::span<const Bug> bugs) const;

    std::string source_;
    Skips skip_;
    bool json_;
    std::filesystem::path junit_;
    double start_;
    double last_case_ = start_;
    std::vector<Played> played_;  ///< Those that held are kept only for a report that lists them.
    std::uint64_t scenes_ = 0;
    Json skipped_ = Json::array();
    bool has_bugs_ = false;
    bool refused_ = false;
    bool checked_ = false;
};

}  // namespace carom
