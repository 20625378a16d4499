// For mutants whose mistake is no single rule of the step solver, and is made on the ball after the step.
#pragma once

#include <carom/props/engines/mutants.hpp>
#include <carom/props/engines/solver_engines.hpp>
#include <carom/props/geometry/distance.hpp>

namespace carom {

/// One ball's step, as the right solver made it.
struct BallStep {
    const Scene& scene;
    std::span<const BallState> table;
    Index ball;
    BallState before;
    std::span<const BallState> table_before;
    std::uint64_t number;

    [[nodiscard]] double radius() const { return scene.balls[ball].radius; }
    [[nodiscard]] Vec2 fall() const { return scene.physics.step * scene.physics.gravity; }
    [[nodiscard]] bool bounced() const {
        return length(table[ball].velocity - before.velocity) >
               0.2 * length(before.velocity) + 4 * length(fall());
    }
    /// Of the walls that it ends against.
    [[nodiscard]] std::vector<Vec2> wall_normals() const {
        std::vector<Vec2> normals;
        for (Index wall = 0; wall < wall_count(scene); ++wall) {
            if (distance_to_wall(scene, wall, table[ball].position) < 1.001 * radius()) {
                normals.push_back(direction(away_from(wall_of(scene, wall).shape, table[ball].position)));
            }
        }
        return normals;
    }
    [[nodiscard]] int balls_touched() const {
        int touched = 0;
        for (Index other = 0; other < table.size(); ++other) {
            touched += int(other != ball && !table[other].sunk &&
                           length(table[other].position - table[ball].position) <
                               1.001 * (radius() + scene.balls[other].radius));
        }
        return touched;
    }
    [[nodiscard]] bool hit_a_corner() const { return bounced() && wall_normals().size() == 2; }
};

/// Lets `Mistake::spoil` change each ball after each step.
template <class Mistake>
class SpoiltSolver : public StepSolver<> {
  public:
    void load(const Scene& scene) {
        scene_ = &scene;
        clock_ = FixedClock(scene.physics.step);
        steps_ = 0;
        StepSolver::load(scene);
    }

    void advance(double seconds) {
        for (auto due = clock_.tick(seconds); due > 0; --due, ++steps_) {
            before_.assign(states().begin(), states().end());
            StepSolver::advance(clock_.step());
            after_.assign(states().begin(), states().end());
            for (Index ball = 0; ball < after_.size(); ++ball) {
                BallState state = after_[ball];
                if (state.sunk) continue;
                Mistake::spoil({*scene_, after_, ball, before_[ball], before_, steps_}, state);
                if (state != after_[ball]) set(ball, state.position, state.velocity);
            }
        }
    }

  private:
    const Scene* scene_ = nullptr;
    FixedClock clock_;
    std::uint64_t steps_ = 0;
    std::vector<BallState> before_;
    std::vector<BallState> after_;
};

template <class Mistake>
class SpoiltEngine final : public SolverEngine<SpoiltSolver<Mistake>> {
  public:
    explicit SpoiltEngine(std::string_view name)
        : SolverEngine<SpoiltSolver<Mistake>>(step_declaration(name)) {}
};

template <class Mistake>
inline constexpr Mutant spoilt = mutant_of<SpoiltEngine, Mistake>("step");

}  // namespace carom
