// Motion as it flows from a source, an engine or a log, to whatever judges, films or writes it.
#pragma once

#include <carom/core/scene/motion.hpp>

#include <span>

namespace carom {

/// How far the numbers of a frame, and of the one before it, may be from the engine's own.
struct Blur {
    double position = 0;  ///< Of each coordinate.
    double velocity = 0;
    double span = 0;
    /// By ball, if velocities had to be worked out: how far the two frames' may be off, together.
    std::span<const double> guesses;
};

/// Every ball at one moment. It describes itself, so frames needn't be evenly spaced.
struct Frame {
    double time = 0;  ///< Seconds.
    double span = 0;  ///< Seconds since the frame before; zero where the stream starts, or starts afresh.
    std::span<const BallState> balls;
    const Blur* blur = nullptr;  ///< None if the numbers are exact.
};

/// Sees one scene's motion, in order. A source shows either legs or frames, with shots in between.
class Watcher {
  public:
    virtual ~Watcher() = default;

    /// `time` is when the motion ends, in seconds.
    virtual void legs(double time, const Motion& motion) = 0;
    virtual void frame(const Frame& frame) = 0;
    /// The ball was given this state from outside.
    virtual void shot(double time, Index ball, const BallState& state) = 0;

    /// Returns how many of them it took before it was done.
    virtual std::size_t frames(std::span<const Frame> batch) {
        for (const Frame& each : batch) frame(each);
        return batch.size();
    }
    /// Whether there is no point in showing it more.
    [[nodiscard]] virtual bool is_done() const { return false; }
};

}  // namespace carom
