#pragma once

#include <carom/props/observe/frame_observer.hpp>
#include <carom/props/observe/leg_observer.hpp>

namespace carom {

/// How fast the balls went in the frames of a scene that has an `expect` block.
struct Speeds {
    double top = 0;
    double change = 0;  ///< All changes of velocity from frame to frame, added up.
};

/// Holds a stream of motion to the laws, and knows nothing of where it comes from.
class Judge final : public Watcher {
  public:
    struct Terms {
        Tolerance tolerance;
        double step = 0;  ///< Seconds: what an engine's step is, if its frames aren't longer.
        Skips skip;
        std::optional<Property> stop_at;  ///< It is done once this has failed.
        bool may_take_balls = false;      ///< A game may take a ball out of play anywhere.
        bool skims = true;  ///< Passes plain frames quickly, which changes no verdict and no count.
    };

    /// It fills the findings and the counts of `outcome`. Both must outlive the stream.
    void start(const Scene& scene, const Terms& terms, Outcome& outcome);
    void legs(double time, const Motion& motion) override;
    void frame(const Frame& frame) override { frames({&frame, 1}); }
    std::size_t frames(std::span<const Frame> batch) override;
    void shot(double time, Index ball, const BallState& state) override;
    [[nodiscard]] bool is_done() const override { return verdict_.hopeless; }
    /// Call when the stream ends.
    void finish() { judge_settling(); }

    [[nodiscard]] Verdict& verdict() { return verdict_; }
    /// When there were first contacts whose order an engine is free to choose; infinity if never.
    [[nodiscard]] double first_crowd() const {
        return saw_legs_ ? legs_.first_crowd() : saw_frames_ ? frames_.first_crowd() : infinity;
    }
    /// These three are of frames only.
    [[nodiscard]] bool balls_met() const { return saw_frames_ && frames_.balls_met(); }
    [[nodiscard]] Collisions collisions() const {
        return saw_frames_ ? earlier_ + frames_.collisions() : Collisions{};
    }
    [[nodiscard]] std::uint64_t balls_taken() const { return frames_.taken; }
    [[nodiscard]] std::span<const BallState> balls() const { return balls_; }
    [[nodiscard]] const Speeds& speeds() const { return speeds_; }

  private:
    void start_frames(const Frame& first);
    void note_energy(double time);
    void note_speeds(std::span<const BallState> before, std::span<const Frame> batch);
    void moved_to(double time);
    void judge_settling();

    Terms terms_;
    Verdict verdict_;
    LegObserver legs_;
    FrameObserver frames_;
    std::vector<BallState> balls_;
    Speeds speeds_;
    Collisions earlier_;                 ///< Before the frames last started afresh.
    double speed_blur_ = 0;              ///< Of the latest frame.
    std::optional<double> moved_until_;  ///< Seconds, if balls have moved since `settling` was judged.
    double coasting_since_ = 0;
    double time_to_settle_ = infinity;  ///< Seconds.
    bool forced_ = false;
    bool saw_legs_ = false;
    bool saw_frames_ = false;
};

}  // namespace carom
