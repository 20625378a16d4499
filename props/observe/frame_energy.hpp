#pragma once

#include <carom/props/observe/frame_groups.hpp>

namespace carom {

/// Keeps a running budget of kinetic and potential energy, in a scene with forces. Whenever the energy is at
/// its lowest the budget starts afresh, so that no earlier loss hides a later gain.
class FrameEnergy {
  public:
    void start(double time) {
        tab_ = {.since = time};
        lift_ = dt_ = 0;
    }

    /// Call for each group that had contacts. `lost` is the kinetic energy that its restitutions surely took.
    void note_contacts(const FrameScene& frame, const Group& group, double lost);
    /// Call once for each frame, after those.
    void watch(const FrameScene& frame, std::span<const BallState> before, std::span<const BallState> after);

  private:
    struct Tab {
        double since = 0;  ///< Seconds.
        double gained = 0;
        double burnt = 0;
        double squares = 0;  ///< Of the errors that come and go by chance.
        double work = 0;     ///< The most that the forces can have done in a frame.
        double lift = 0;     ///< The most that mending overlaps could add.
        double blur = 0;     ///< Of the energy at its start.
    };

    Tab tab_;
    double lift_ = 0;  ///< In this frame.
    double dt_ = 0;    ///< Of the frame before.
};

}  // namespace carom
