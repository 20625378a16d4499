#pragma once

#include <carom/core/broadphase/neighbours.hpp>
#include <carom/props/model/stream.hpp>
#include <carom/props/model/tolerance.hpp>

#include <deque>

namespace carom {

/// Gives velocities to frames that have only positions, so that the same laws can judge them. A ball's
/// velocity is that of the frames just before or just after, if those look like free flight or it has nothing
/// near. Otherwise it is unknown, and its blur says so. Frames come out two late.
class VelocityGuesser {
  public:
    VelocityGuesser(const Scene& scene, const Tolerance& tolerance, Watcher& next);

    /// The frame must have a blur.
    void frame(const Frame& frame, std::span<const Index> without_velocity);
    void shot(double time, Index ball, const BallState& state);
    /// Passes on the frames that are still waiting.
    void flush();

    std::uint64_t guessed = 0;  ///< Velocities.
    std::uint64_t unknown = 0;  ///< Those of them that positions can't show.

  private:
    struct Sighting {
        BallState state;
        std::optional<Vec2> pace;  ///< The mean velocity since the frame before.
        double error = 0;          ///< Of the pace, from rounding.
        bool guessed = false;
        bool shot = false;  ///< Just before this frame's motion.
    };
    struct Shot {
        double time;
        Index ball;
        BallState state;
    };
    struct Waiting {
        double time = 0;
        double span = 0;
        Blur blur;
        std::vector<Sighting> balls;
        std::vector<Shot> shots;  ///< After it.
    };
    struct Guess {
        Vec2 velocity;
        double error = 0;
    };

    struct Company {
        double depth = 0;  ///< The ball's overlaps, added up.
        /// Its own share of the gap to the nearest ball, had the two just parted.
        double parted = infinity;
        bool in_range = false;  ///< Something may have touched it.
    };

    void pass_on_next();
    Guess guess(Index ball);
    /// From the pace of the frame `ahead` of the next to be passed on: at its end, or at its start.
    [[nodiscard]] std::optional<Guess> from_pace(Index ball, int ahead, bool at_end) const;
    /// If one free flight explains that frame and the one after it: how far either's velocity may be off.
    [[nodiscard]] std::optional<double> flies_on(Index ball, int ahead) const;
    /// Where the ball is in the next frame to be passed on, or was a moment ago if it has just sunk.
    [[nodiscard]] const BallState& last_seen(Index ball) const;
    /// How far from there it can have touched something.
    [[nodiscard]] double range_of(Index ball) const;
    [[nodiscard]] Company company_of(Index ball) const;
    [[nodiscard]] Vec2 pull_on(Index ball, Vec2 velocity) const;
    [[nodiscard]] const Waiting* frame_at(int ahead) const;

    const Scene& scene_;
    Tolerance tolerance_;
    Watcher& next_;
    Neighbours neighbours_;
    std::deque<Waiting> frames_;
    std::size_t passed_ = 0;        ///< How many of those have been passed on.
    std::vector<Sighting> latest_;  ///< With the shots since.
    std::vector<bool> sprung_;
    std::vector<BallState> states_;
    std::vector<double> speeds_;  ///< The most that each ball shows in the waiting frames.
    std::vector<double> errors_;  ///< Of the velocities that were passed on last.
    std::vector<double> depths_;
    std::vector<double> guesses_;
    double top_speed_ = 0;
    double shortest_ = 0;  ///< Of the waiting frames' spans.
    double longest_ = 0;
};

}  // namespace carom
