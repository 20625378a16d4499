#pragma once

#include <carom/cli/web/film/tracer.hpp>
#include <carom/props/play.hpp>

namespace carom::web {

/// Turns legs or frames into a film. Its memory is bounded: of a motion that doesn't fit, it keeps the time
/// around `focus`.
class Camera final : public Watcher {
  public:
    /// The film will hold about `size` keys and impacts at most. The scene must outlive the camera.
    /// With a `start`, in seconds, the balls are where the motion first shows them, and not where the scene
    /// has them.
    Camera(const Scene& scene, const Declaration& engine, double focus, std::size_t size,
           std::optional<double> start = {});

    void legs(double time, const Motion& motion) override;
    void frame(const Frame& frame) override;
    void shot(double time, Index ball, const BallState& state) override;

    /// All that was seen, also if the engine died on the way.
    Film develop() &&;

  private:
    void add(Index ball, double time, const BallState& state);
    void add_leg(const Leg& leg, const Motion& motion);
    void add_impact(double time);
    [[nodiscard]] bool jolted(std::span<const BallState> balls, double dt) const;
    void reach(double time);

    const Scene& scene_;
    double focus_;
    std::size_t size_;
    double blur_;
    Film film_;
    std::vector<Tracer> tracers_;
    std::vector<BallState> latest_;
    std::size_t added_ = 0;  ///< Keys and impacts since the last crop.
    bool full_ = false;
};

}  // namespace carom::web
