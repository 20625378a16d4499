#pragma once

#include <carom/props/play.hpp>

#include <functional>
#include <ranges>

namespace carom {

/// An engine that acts out a motion written by hand, as legs or as frames. It has no physics of its own.
class Story : public Engine, public LegSource {
  public:
    Story(const Scene& scene, bool as_legs) : as_legs_(as_legs) {
        if (as_legs) declaration_.tolerance = {.overlap = 1e-9, .precision = 1e-11};
        for (Index ball = 0; ball < ball_count(scene); ++ball) {
            motion_.legs.push_back(
                {{scene.balls[ball].position, scene.balls[ball].velocity}, scene.duration, ball});
        }
        motion_.to = scene.duration;
        balls_ = ball_count(scene);
    }

    /// Starts a new leg with no impact. Returns it, for further tampering.
    Leg& turn(double time, Index ball, Vec2 velocity) {
        Leg& before = *std::ranges::find_if(std::views::reverse(motion_.legs),
                                            [&](const Leg& leg) { return leg.ball == ball; });
        before.to = time;
        return motion_.legs.emplace_back(
            Leg{{position_at(before, time), velocity, {}, time}, motion_.to, ball});
    }

    void hit_wall(double time, Index ball, Index wall, Vec2 velocity) {
        announce({ball, wall_id(wall)}, 1);
        turn(time, ball, velocity);
    }

    /// Between balls 0 and 1.
    void hit_ball(double time, Vec2 first, Vec2 second) {
        announce({0, ball_id(1)}, 2);
        turn(time, 0, first);
        turn(time, 1, second);
    }

    Leg& first_leg(Index ball) { return motion_.legs[ball]; }

    std::function<void()> on_advance = [] {};

    [[nodiscard]] const Declaration& declaration() const override { return declaration_; }
    void load(const Scene& /*scene*/) override { frame_ = 0; }
    void set(Index /*ball*/, Vec2 /*position*/, Vec2 /*velocity*/) override {}
    LegSource* legs() override { return as_legs_ ? this : nullptr; }
    void wait(double /*until*/) override {}

    double advance_legs(double /*until*/, Motion& motion) override {
        on_advance();
        motion = motion_;
        return motion.to;
    }

    void advance(int frames, double dt, std::vector<BallState>& states) override {
        on_advance();
        for (int i = 0; i < frames; ++i) {
            const double time = ++frame_ * dt;
            states.resize(states.size() + balls_);
            for (const Leg& leg : motion_.legs) {
                if (leg.from < time) states[states.size() - balls_ + leg.ball] = state_at(leg, {}, time);
            }
        }
    }

  private:
    void announce(const Touch& touch, Index legs) {
        motion_.impacts.push_back({Index(motion_.legs.size()), legs, Index(motion_.touches.size()), 1});
        motion_.touches.push_back(touch);
    }

    Declaration declaration_{.name = "story"};
    bool as_legs_;
    Motion motion_;
    Index balls_ = 0;
    int frame_ = 0;
};

}  // namespace carom
