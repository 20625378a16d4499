#pragma once

#include <carom/props/observe/frame_crowd.hpp>
#include <carom/props/observe/frame_energy.hpp>
#include <carom/props/observe/frame_lone.hpp>

namespace carom {

/// Explains the balls that left free flight in a frame, group by group: as a lone impact, as a crowded one,
/// or, where they can have met nothing, as a fault in free flight.
class FrameImpacts {
  public:
    void start(const FrameScene& frame);
    void watch(FrameScene& frame, FrameContacts& contacts, FrameEnergy& energy);
    void note_shot(Index ball) { lone_.note_shot(ball); }

    [[nodiscard]] Collisions collisions() const { return collisions_; }
    /// When several contacts first shared a frame, or one had no normal; infinity if never.
    [[nodiscard]] double first_crowd() const { return first_crowd_; }
    [[nodiscard]] bool balls_met() const { return balls_met_; }

  private:
    struct OwedPush {
        Index ball;
        std::uint64_t frame;
        double length;
    };

    struct Explained {
        Met met = Met::nothing;
        double lost = 0;  ///< The kinetic energy that the restitutions surely took.
    };

    Explained watch_lone(const FrameScene& frame, const Group& group, FrameContacts& contacts);
    Explained watch_crowd(const FrameScene& frame, const Group& group);
    [[nodiscard]] Exchange exchange_in(const FrameScene& frame, const Group& group) const;

    FrameGroups groups_;
    FrameLone lone_;
    FrameCrowd crowd_;
    std::vector<OwedPush> owed_;
    Collisions collisions_;
    double first_crowd_ = infinity;
    bool balls_met_ = false;
};

}  // namespace carom
