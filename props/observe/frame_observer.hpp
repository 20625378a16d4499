#pragma once

#include <carom/props/model/stream.hpp>
#include <carom/props/observe/frame_impacts.hpp>

namespace carom {

/// Turns frames into facts, and hands them to the checks. Each frame is judged from the one before it, since
/// chaos makes any longer comparison meaningless.
class FrameObserver {
  public:
    /// With `may_take_balls`, a game may take a ball out of play anywhere.
    void start(Verdict& verdict, const Frame& first, bool may_take_balls);

    /// Notes a state that carom gave the ball, or that it reached in frames that aren't judged.
    void place(Index ball, const BallState& state);

    /// Notes that the ball was given a velocity.
    void note_shot(Index ball) {
        shot_ = true;
        impacts_.note_shot(ball);
    }

    /// Passes the first of `frames` in which nothing happens: the same balls move, freely and clear of
    /// everything. Returns how many there are. Most frames are such, and this spares them the bookkeeping of
    /// `watch`.
    std::size_t skim(std::span<const BallState> before, std::span<const Frame> frames);

    void watch(std::span<const BallState> before, const Frame& next);

    [[nodiscard]] Collisions collisions() const { return impacts_.collisions(); }
    [[nodiscard]] double first_crowd() const { return impacts_.first_crowd(); }
    [[nodiscard]] bool balls_met() const { return impacts_.balls_met() || contacts_.balls_touched(); }

    std::uint64_t taken = 0;  ///< Balls that left play away from any pocket.

  private:
    void take_blur(const Frame& frame);
    [[nodiscard]] bool same_balls_rest(std::span<const BallState> before,
                                       std::span<const BallState> after) const;
    [[nodiscard]] bool must_look_at_all() const;
    bool cruises(Index ball, std::span<const BallState> before, const BallState& after);
    bool look_at(Index ball, const BallState& was, const BallState& now);
    void list_active(std::span<const BallState> before, std::span<const BallState> after);
    void stand(Index ball, const BallState& state);
    void note_unrest(std::span<const BallState> before, std::span<const BallState> after);
    void measure(Index ball, std::span<const BallState> before, const BallState& after);
    void follow(Index ball, std::span<const BallState> before, const BallState& after);
    void watch_sinking(Index ball);
    [[nodiscard]] bool passes_a_pocket(Index ball, double slack) const;

    FrameScene frame_;
    std::span<const BallState> before_;  ///< Only while a frame is watched.
    FrameContacts contacts_;
    FrameImpacts impacts_;
    FrameEnergy energy_;
    bool may_take_balls_ = false;
    bool shot_ = false;
    std::vector<Index> active_;  ///< The balls that moved, or should have, in this frame.
    std::vector<Index> sinking_;
    std::vector<std::uint64_t> active_in_;  ///< The latest frame in which each ball was active.
};

}  // namespace carom
