#pragma once

#include <carom/props/observe/frame_observer.hpp>
#include <carom/props/observe/leg_observer.hpp>
#include <carom/props/play.hpp>

namespace carom {

struct RunOptions {
    bool observed = true;  ///< Whether the checks watch the motion.
    /// Frames of uneven length, for an engine with `any_dt`. Such a run can't be observed.
    bool ragged = false;
};

struct Speeds {
    double top = 0;
    double change = 0;  ///< All changes of velocity from frame to frame, added up.
};

/// One run of one scene: it plays the shots, moves the engine on, and shows the observers the motion.
class Run {
  public:
    explicit Run(Engine& engine) : engine_(engine), legs_(engine.legs()) {}

    /// Fills `outcome`, also when the engine fails.
    void play(const Scene& scene, const PlayOptions& options, const RunOptions& how, Outcome& outcome);

    /// Of the latest run.
    [[nodiscard]] Verdict& verdict() { return verdict_; }
    /// When the latest run, if observed, first had contacts whose order an engine is free to choose.
    [[nodiscard]] double first_crowd() const;
    /// Whether two balls touched, in an observed run of an engine that shows frames.
    [[nodiscard]] bool balls_met() const { return frame_observer_.balls_met(); }
    /// Whether the latest run was cut short, so that its end state means nothing.
    [[nodiscard]] bool cut_short() const { return verdict_.hopeless; }
    /// Of the latest run's frames, if its scene has an `expect` block.
    [[nodiscard]] const Speeds& speeds() const { return speeds_; }

    /// Seconds in a frame of the latest run.
    [[nodiscard]] double dt() const { return dt_; }
    [[nodiscard]] const Declaration& declaration() const { return engine_.declaration(); }
    [[nodiscard]] bool has_legs() const { return legs_ != nullptr; }

  private:
    void start(const Scene& scene);
    void play_shots();
    void play_at_rest();
    void shoot(const Shot& shot);
    void note_energy();
    void note_speeds();
    void advance(double until);
    void advance_legs(double until);
    void advance_frames(double until);
    /// Judges the batch in `frames_`.
    void take_frames();
    void advance_ragged_frames(std::uint64_t last_frame);
    void wait(double until);
    void answered();
    void finish();
    [[nodiscard]] std::uint64_t frames_in(double seconds) const;
    [[nodiscard]] bool is_moving(std::span<const BallState> balls) const;

    Engine& engine_;
    LegSource* legs_;
    Verdict verdict_;
    LegObserver leg_observer_;
    FrameObserver frame_observer_;
    Motion motion_;
    std::vector<BallState> frames_;
    /// Where the engine has the balls, if it ran on past the frame in which all came to rest.
    std::vector<BallState> overrun_;
    std::vector<double> scratch_;

    const Scene* scene_ = nullptr;
    const PlayOptions* options_ = nullptr;
    RunOptions how_;
    Outcome* outcome_ = nullptr;
    double dt_ = 0;
    Speeds speeds_;
    std::uint64_t legs_seen_ = 0;
    std::uint64_t frame_ = 0;
    bool forced_ = false;
    bool at_rest_ = false;
    double settled_by_ = infinity;  ///< Seconds.
};

}  // namespace carom
