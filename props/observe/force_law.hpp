#pragma once

#include <carom/core/scene/scene.hpp>

namespace carom {

/// A ball's acceleration from gravity, thrust and springs.
struct Push {
    Vec2 acceleration;
    double slack = 0;  ///< How far the springs' part can change within a step.
};

/// How restless the balls at the ends of springs have been lately.
struct Unrest {
    double speed = 0;
    double acceleration = 0;
};

/// The observers' own account of the forces in a scene.
class ForceLaw {
  public:
    void load(const Scene& scene) {
        scene_ = &scene;
        any_ = has_forces(scene);
        springs_on_.assign(scene.springs.empty() ? 0 : scene.balls.size(), {});
        for (const Spring& spring : scene.springs) {
            springs_on_[spring.a].push_back(&spring);
            springs_on_[spring.b].push_back(&spring);
        }
    }

    [[nodiscard]] bool acts_anywhere() const { return any_; }
    [[nodiscard]] bool has_spring(Index ball) const {
        return !springs_on_.empty() && !springs_on_[ball].empty();
    }

    [[nodiscard]] bool acts_on(Index ball) const {
        return any_ && (!is_zero(scene_->physics.gravity) || !is_zero(scene_->balls[ball].acceleration) ||
                        has_spring(ball));
    }

    /// `state_of(ball)` gives any ball's state at the moment in question.
    template <class StateOf>
    [[nodiscard]] Push push_on(Index ball, const StateOf& state_of, const Unrest& unrest, double step) const {
        Push push{scene_->physics.gravity + scene_->balls[ball].acceleration};
        if (!has_spring(ball)) return push;
        const BallState own = state_of(ball);
        const double mass = scene_->balls[ball].mass;
        for (const Spring* spring : springs_on_[ball]) {
            const BallState other = state_of(spring->a + spring->b - ball);
            if (other.sunk) continue;
            const double distance = length(other.position - own.position);
            const Vec2 towards = direction(other.position - own.position);
            const double tension = spring->stiffness * (distance - spring->length) +
                                   spring->damping * dot(other.velocity - own.velocity, towards);
            push.acceleration += tension / mass * towards;

            const double drift = 2 * unrest.speed * step;
            const double turn = 2 * drift < distance ? 2 * drift / distance : 2;
            const double change =
                spring->stiffness * drift + 2 * spring->damping * unrest.acceleration * step;
            push.slack +=
                (change + turn * (std::abs(tension) + change + 2 * spring->damping * unrest.speed)) / mass;
        }
        return push;
    }

  private:
    const Scene* scene_ = nullptr;
    bool any_ = false;
    std::vector<std::vector<const Spring*>> springs_on_;
};

}  // namespace carom
