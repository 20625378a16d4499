#pragma once

#include <carom/props/observe/frame_contacts.hpp>

namespace carom {

/// Explains the balls that left free flight in a frame. A pair with nothing else near is held to the law of
/// impact; a larger group only to conservation; and a ball that can have met nothing, to free flight.
class FrameImpacts {
  public:
    void start(const FrameScene& frame);
    void watch(FrameScene& frame, FrameContacts& contacts);

    [[nodiscard]] Collisions collisions() const { return collisions_; }
    /// When several contacts first shared a frame; infinity if none have.
    [[nodiscard]] double first_crowd() const { return first_crowd_; }
    [[nodiscard]] bool balls_met() const { return balls_met_; }

  private:
    struct Note {
        std::uint64_t judged = 0;  ///< The latest frame in which the ball was put in a group.
        /// An engine that looks ahead brakes a ball in one frame and bounces it in the next. This is the
        /// braking.
        Vec2 pending;
        std::uint64_t pending_frame = 0;
        int deferrals = 0;
    };

    void widen(FrameScene& frame) const;
    void list_contacts(const FrameScene& frame, Index ball, double reach, std::vector<Touch>& touches) const;
    std::optional<Touch> lone_contact(FrameScene& frame, Index ball);
    void watch_lone(const FrameScene& frame, FrameContacts& contacts, const Touch& touch);
    bool defer(const FrameScene& frame, const LoneImpact& impact);
    void gather_group(FrameScene& frame, Index ball);
    void watch_group(FrameScene& frame, Index ball);
    void watch_balance(const FrameScene& frame, std::span<const Touch> touches);
    [[nodiscard]] Vec2 pending(const FrameScene& frame, Index ball) const;

    std::vector<Note> notes_;
    std::vector<Index> members_;
    std::vector<Touch> touches_;
    std::vector<Touch> flat_;  ///< The walls that make up a lone contact.
    Collisions collisions_;
    double first_crowd_ = infinity;
    bool balls_met_ = false;
};

}  // namespace carom
