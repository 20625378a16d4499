#pragma once

#include <carom/core/game/pool_table.hpp>
#include <carom/core/game/return_spot.hpp>

namespace carom {

enum class Phase : std::uint8_t { aim, rolling, over };

/// One player shoots ball 0 until the other ten are down, in as few shots as possible.
/// `Solver` is `ExactSolver<>` or `StepSolver<>`.
template <class Solver>
class Game {
  public:
    explicit Game(std::uint64_t seed = 1) { deal(seed); }
    // The solver points into the game.
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;

    /// Starts a round.
    void deal(std::uint64_t seed) {
        seed_ = seed;
        clear(scene_);
        Random random(seed);
        build_pool_table(scene_);
        scatter_pool_balls(scene_, random);
        solver_.load(scene_);
        score_ = 0;
        phase_ = Phase::aim;
        look();
    }

    /// Plays ball 0, no harder than the hardest shot. Returns false, and does nothing, unless it is time to
    /// aim.
    bool shoot(Vec2 velocity) {
        if (phase_ != Phase::aim || is_zero(velocity) || !is_finite(velocity)) return false;
        if (length(velocity) > hardest_shot) velocity = hardest_shot * direction(velocity);
        scene_.shots.push_back({0, velocity});
        scene_.duration += longest_shot;
        solver_.set(0, balls_[0].position, velocity);
        ++score_;
        phase_ = Phase::rolling;
        look();
        return true;
    }

    void advance(double seconds) {
        if (phase_ != Phase::rolling) return;
        solver_.advance(seconds);
        look();
        if (solver_.at_rest()) end_shot();
    }

    void roll_to_rest() { advance(longest_shot); }

    [[nodiscard]] Phase phase() const { return phase_; }
    [[nodiscard]] std::uint64_t seed() const { return seed_; }
    /// Shots played, and one more for each time that ball 0 went down.
    [[nodiscard]] int score() const { return score_; }
    /// What the player sees: while aiming, ball 0 is back on the table.
    [[nodiscard]] std::span<const BallState> balls() const { return balls_; }
    /// The round so far. Played to its end, it gives `solver()`'s time and states once those are at rest.
    [[nodiscard]] const Scene& scene() const { return scene_; }
    [[nodiscard]] const Solver& solver() const { return solver_; }

  private:
    /// Seconds. Drag stops the hardest shot in under seven.
    static constexpr double longest_shot = 10;

    void look() {
        balls_.resize(pool_balls);
        for (Index ball = 0; ball < pool_balls; ++ball) balls_[ball] = solver_.state(ball);
    }

    void end_shot() {
        const bool cleared =
            std::all_of(balls_.begin() + 1, balls_.end(), [](const auto& ball) { return ball.sunk; });
        if (balls_[0].sunk) {
            ++score_;
            // Ten balls can't fill the table, so there is always a spot.
            if (!cleared) balls_[0] = {return_spot(scene_, balls_).value_or(Vec2{})};
        }
        phase_ = cleared ? Phase::over : Phase::aim;
    }

    Scene scene_;
    Solver solver_;
    std::vector<BallState> balls_;
    std::uint64_t seed_ = 0;
    int score_ = 0;
    Phase phase_ = Phase::aim;
};

}  // namespace carom
