#pragma once

#include <carom/core/exact/world.hpp>
#include <carom/core/scene/forces.hpp>

namespace carom::exact {

/// Holds each spring's pull steady for one tick, at its value in the middle of the tick. That is the
/// position Verlet method, so energy doesn't drift, and both ends always feel the same pull.
class Springs {
  public:
    void load(const Scene& scene);

    [[nodiscard]] bool empty() const { return pulls_.empty(); }
    /// Every ball that has a spring.
    [[nodiscard]] std::span<const Index> balls() const { return balls_; }
    /// The fastest rate, per second, at which a spring swings or damps.
    [[nodiscard]] double rate() const { return rate_; }
    [[nodiscard]] Vec2 force_on(Index ball) const;

    /// Sets every pull for the next `tick` seconds.
    void pull(const World& world, double tick);

    /// After an impact or a sinking, mends the ball's pulls, and appends the balls at their other ends.
    void mend(const World& world, Index ball, std::vector<Index>& partners);

  private:
    [[nodiscard]] std::span<const Index> springs_on(Index ball) const {
        return std::span(by_ball_).subspan(first_of_[ball], first_of_[ball + 1] - first_of_[ball]);
    }

    const Scene* scene_ = nullptr;
    double rate_ = 0;
    std::vector<Pull> pulls_;
    std::vector<Index> balls_;
    std::vector<Index> by_ball_;   ///< Springs, grouped by ball.
    std::vector<Index> first_of_;  ///< Where each ball's group starts.
    std::vector<Vec2> halfway_;    ///< Scratch: velocities in the middle of the tick.
};

}  // namespace carom::exact
