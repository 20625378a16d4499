#pragma once

#include <carom/props/drive/play_options.hpp>
#include <carom/props/engines/engine.hpp>
#include <carom/props/model/outcome.hpp>

namespace carom {

/// Plays a scene's shots on an engine, moves it on, and shows the motion to watchers. It judges nothing.
class Driver {
  public:
    explicit Driver(Engine& engine) : engine_(engine), legs_(engine.legs()) {}

    /// Fills the time, the shots and the balls of `outcome`, also if it throws `EngineFailure`. It stops once
    /// the first watcher is done. `ragged` asks an engine with `any_dt` for uneven frames, which no watcher
    /// sees.
    void play(const Scene& scene, const PlayOptions& options, std::span<Watcher* const> watchers, bool ragged,
              Outcome& outcome);

    /// Whether the latest scene was left before its end.
    [[nodiscard]] bool stopped() const { return stopped_; }

  private:
    void shoot(const Shot& shot);
    void place(Index ball, const BallState& state);
    void play_at_rest();
    void advance(double until);
    void advance_legs(double until);
    void advance_frames(std::uint64_t last_frame);
    void advance_ragged_frames(std::uint64_t last_frame);
    /// Takes `states_` as frames, up to the one in which all comes to rest.
    void show_frames();
    void answered();
    bool is_at_rest(std::span<const BallState> balls);
    [[nodiscard]] std::uint64_t frames_in(double seconds) const;

    Engine& engine_;
    LegSource* legs_;
    Motion motion_;
    std::vector<BallState> states_;
    std::vector<Frame> frames_;
    /// Where the engine has the balls, if it ran on past the frame in which all came to rest.
    std::vector<BallState> overrun_;

    const Scene* scene_ = nullptr;
    const PlayOptions* options_ = nullptr;
    std::span<Watcher* const> watchers_;
    Outcome* outcome_ = nullptr;
    double dt_ = 0;
    std::uint64_t legs_seen_ = 0;
    std::uint64_t frame_ = 0;
    std::size_t mover_ = 0;  ///< A ball that was moving lately, and so the first to ask.
    bool ragged_ = false;
    bool forced_ = false;
    bool at_rest_ = false;
    bool stopped_ = false;
};

}  // namespace carom
