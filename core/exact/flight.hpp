#pragma once

#include <carom/core/exact/springs.hpp>

namespace carom::exact {

/// Plans each ball's motion between impacts. Drag alone, deceleration alone and steady forces alone have
/// exact legs. Any mix of them, and any spring, is fitted one tick at a time, to second order.
class Flight {
  public:
    void load(const Scene& scene);

    /// Gives the leg that the ball has just started its acceleration and its end.
    void plan(World& world, Index ball) const {
        Detail& detail = world.details[ball];
        detail.end = infinity;
        detail.stops = false;
        if (!detail.sunk && (detail.forced || !is_zero(world.disks[ball].path.velocity))) {
            plan_move(world, ball);
        }
    }

    /// Seconds: the scene's step, or a whole fraction of it if drag or a spring is too quick for that.
    [[nodiscard]] double tick() const { return tick_; }

    /// The fastest, per second, at which anything swings or decays.
    [[nodiscard]] double rate() const { return rate_; }

    Springs springs;

  private:
    void plan_move(World& world, Index ball) const;
    void plan_coasting(World& world, Index ball) const;
    void plan_forced(World& world, Index ball) const;

    double rate_ = 0;
    double tick_ = 0;
};

}  // namespace carom::exact
