#pragma once

#include <carom/props/engines/builtin.hpp>

namespace example {

/// A sound engine but for one write past the end of a list, which only a sanitizer sees: at the second
/// impact between balls.
class OverflowingEngine : public carom::Engine {
  public:
    [[nodiscard]] const carom::Declaration& declaration() const override { return plain_; }
    void load(const carom::Scene& scene) override { sound_->load(scene); }
    void set(carom::Index ball, carom::Vec2 position, carom::Vec2 velocity) override {
        sound_->set(ball, position, velocity);
    }

    void advance(int frames, double dt, std::vector<carom::BallState>& states) override {
        sound_->advance(frames, dt, states);
        ++tally_[std::min<std::size_t>(sound_->collisions().value_or(carom::Collisions{}).ball, 2)];
    }

  private:
    std::unique_ptr<carom::Engine> sound_ = carom::make_step_engine();
    carom::Declaration plain_{.name = "overflowing"};
    std::vector<int> tally_ = std::vector<int>(2);
};

}  // namespace example
