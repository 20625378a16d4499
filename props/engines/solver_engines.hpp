#pragma once

#include <carom/core/exact/solver.hpp>
#include <carom/core/step/solver.hpp>
#include <carom/props/engines/engine.hpp>
#include <carom/props/model/errors.hpp>

// carom's own solvers as engines, under any rules.
namespace carom {

Declaration exact_declaration(std::string_view name);
Declaration step_declaration(std::string_view name);

template <class Solver>
class SolverEngine : public Engine {
  public:
    explicit SolverEngine(Declaration declaration) : declaration_(std::move(declaration)) {}

    [[nodiscard]] const Declaration& declaration() const override { return declaration_; }

    void load(const Scene& scene) override {
        balls_ = ball_count(scene);
        solver_.load(scene);
    }

    void set(Index ball, Vec2 position, Vec2 velocity) override { solver_.set(ball, position, velocity); }

    void advance(int frames, double dt, std::vector<BallState>& states) override {
        for (; frames > 0; --frames) {
            solver_.advance(dt);
            append_frame(states);
            if (solver_.at_rest()) break;
        }
    }

    [[nodiscard]] std::optional<Collisions> collisions() const override { return solver_.collisions(); }

  protected:
    void refuse_if_hung() const {
        if (solver_.hung()) {
            throw EngineFailure(Property::hang,
                                "Impacts keep coming, and simulated time has stopped advancing.");
        }
    }

    Solver solver_;

  private:
    void append_frame(std::vector<BallState>& states) const {
        if constexpr (requires { solver_.states(); }) {
            states.insert(states.end(), solver_.states().begin(), solver_.states().end());
        } else {
            refuse_if_hung();
            for (Index ball = 0; ball < balls_; ++ball) states.push_back(solver_.state(ball));
        }
    }

    Declaration declaration_;
    Index balls_ = 0;
};

template <class Rules>
class StepEngine final : public SolverEngine<StepSolver<Rules>> {
  public:
    explicit StepEngine(std::string_view name) : SolverEngine<StepSolver<Rules>>(step_declaration(name)) {}
};

template <class Rules>
class ExactEngine final : public SolverEngine<ExactSolver<Rules>>, public LegSource {
  public:
    explicit ExactEngine(std::string_view name) : SolverEngine<ExactSolver<Rules>>(exact_declaration(name)) {}

    LegSource* legs() override { return this; }

    double advance_legs(double until, Motion& motion) override {
        this->refuse_if_hung();
        this->solver_.advance_to(until, &motion);
        return this->solver_.time();
    }

    void wait(double until) override { this->solver_.wait(until); }
};

}  // namespace carom
