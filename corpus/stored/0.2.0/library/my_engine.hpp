// my_engine.hpp
#pragma once
#include <carom/core/bounce.hpp>
#include <carom/props/engines/engine.hpp>

class MyEngine : public carom::Engine {
  public:
    const carom::Declaration& declaration() const override { return declared_; }

    // Starts afresh. The scene lives until the next load.
    void load(const carom::Scene& scene) override {
        scene_ = &scene;
        ball_ = {scene.balls[0].position, scene.balls[0].velocity};
    }

    // Plays a shot, and puts the ball back if it was sunk.
    void set(carom::Index, carom::Vec2 position, carom::Vec2 velocity) override { ball_ = {position, velocity}; }

    // Appends every ball's state after each frame.
    void advance(int frames, double dt, std::vector<carom::BallState>& states) override {
        for (int frame = 0; frame < frames; ++frame) {
            ball_.position += dt * ball_.velocity;
            for (const carom::Box& box : scene_->boxes) {
                if (const auto hit = carom::circle_rect_contact({ball_.position, scene_->balls[0].radius}, box)) {
                    ball_.position += hit->depth * hit->normal;
                    ball_.velocity = carom::reflect(ball_.velocity, hit->normal, scene_->physics.wall_restitution);
                }
            }
            states.push_back(ball_);
        }
    }

  private:
    carom::Declaration declared_{.name = "my-engine", .max_balls = 1};
    const carom::Scene* scene_ = nullptr;
    carom::BallState ball_;
};
