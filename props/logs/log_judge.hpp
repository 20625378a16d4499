#pragma once

#include <carom/props/logs/log_reader.hpp>
#include <carom/props/observe/judge.hpp>

#include <deque>
#include <functional>

namespace carom {

/// Judges each scene of a log, and keeps the moments around each finding.
class LogJudge final : public LogWatcher {
  public:
    /// Gets each finding, and a short log of the moments around it.
    using OnFinding = std::function<void(const LoggedScene&, const Finding&, const std::string& moments)>;
    /// Gets each scene that has motion, with what couldn't be judged in it.
    using OnScene =
        std::function<void(const LoggedScene&, const Outcome&, const std::vector<std::string>& unjudged)>;

    LogJudge(Skips skip, OnFinding on_finding, OnScene on_scene)
        : skip_(skip), on_finding_(std::move(on_finding)), on_scene_(std::move(on_scene)) {}

    void begin(const LoggedScene& logged) override;
    void line(std::string_view text, bool opens) override;
    void legs(double time, const Motion& motion) override;
    void frame(const Frame& frame) override;
    void shot(double time, Index ball, const BallState& state) override { judge_.shot(time, ball, state); }
    void end() override;

    /// Gets each finding at once, before the moments after it have come.
    std::function<void(const Finding&)> on_news;
    /// Gets the findings that aren't the first of their property.
    OnFinding on_other;

  private:
    /// A finding, and the moment at which to report it.
    struct Due {
        std::uint64_t moment = 0;
        bool is_first = false;  ///< It is among the outcome's `findings`, and not its `others`.
        std::size_t place = 0;
    };

    void note_findings();
    /// Reports the findings that have had their sequel, or with `all` every one.
    void report_findings(bool all);

    Skips skip_;
    OnFinding on_finding_;
    OnScene on_scene_;
    const LoggedScene* logged_ = nullptr;
    Judge judge_;
    Outcome outcome_;
    Collisions leg_collisions_;
    std::vector<std::string> moments_;  ///< A ring of the latest frames' lines, each with the shots after it.
    std::uint64_t opened_ = 0;          ///< Moments so far.
    std::deque<Due> due_;
    Verdict::Mark noted_;
};

/// A scene that starts shortly before a finding in its moments, for an engine to play; nothing if no moment
/// is valid.
std::optional<Scene> scene_before(const std::string& moments, const Finding& finding);

}  // namespace carom
