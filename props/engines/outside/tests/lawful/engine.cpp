#include "world.hpp"

namespace carom::lawful {
namespace {

class StyledEngine final : public Engine {
  public:
    explicit StyledEngine(const Style& style) : style_(style), declaration_(declaration_of(style)) {}

    [[nodiscard]] const Declaration& declaration() const override { return declaration_; }

    void load(const Scene& scene) override {
        world_ = std::make_unique<World>(scene, style_);
        step_ = scene.physics.step;
        owed_ = 0;
    }

    void set(Index ball, Vec2 position, Vec2 velocity) override { world_->set(ball, position, velocity); }

    void advance(int frames, double dt, std::vector<BallState>& states) override {
        for (int frame = 0; frame < frames; ++frame) {
            if (style_.accumulator) {
                for (owed_ += dt; owed_ >= step_; owed_ -= step_) world_->step(step_);
            } else {
                for (int i = 0; i < style_.substeps; ++i) {
                    world_->step(style_.step.value_or(dt) / style_.substeps);
                }
            }
            states.insert(states.end(), world_->balls().begin(), world_->balls().end());
        }
    }

  private:
    Style style_;
    Declaration declaration_;
    std::unique_ptr<World> world_;
    double step_ = 0;
    double owed_ = 0;  ///< Seconds not yet stepped.
};

}  // namespace

std::unique_ptr<Engine> make_engine(const Style& style) { return std::make_unique<StyledEngine>(style); }

}  // namespace carom::lawful
