#pragma once

#include <carom/props/observe/frame_contacts.hpp>
#include <carom/props/observe/frame_groups.hpp>

#include <utility>

namespace carom {

/// Holds one ball against one other thing to the law of impact, along whichever lawful normal fits best.
class FrameLone {
  public:
    enum class Result : std::uint8_t {
        untouched,   ///< What disturbed it was no contact.
        unfinished,  ///< It was only pushed, or braked with its bounce still to come.
        bounced,
        no_normal,  ///< The centre was inside the other.
    };

    void start(const FrameScene& frame) {
        notes_.assign(frame.scene->balls.size(), {});
        disturbed_in_.assign(notes_.size(), frame.frame);
        sizing_ = {};
    }
    /// Call once the frame's groups have been watched.
    void note_disturbed(const FrameScene& frame) {
        for (const Index ball : frame.disturbed) disturbed_in_[ball] = frame.frame;
    }
    Result watch(const FrameScene& frame, const Group& group, FrameContacts& contacts);

    /// An engine that looks ahead brakes a ball in one frame and bounces it in the next. This is the braking.
    [[nodiscard]] Vec2 pending(const FrameScene& frame, Index ball) const {
        return notes_[ball].frame + 1 == frame.frame ? notes_[ball].pending : Vec2{};
    }

    /// A shot replaces whatever bounce was under way.
    void note_shot(Index ball) {
        const Index partner = std::exchange(notes_[ball], {}).partner;
        if (partner != no_index && notes_[partner].partner == ball) notes_[partner] = {};
    }

  private:
    struct Note {
        Vec2 pending;
        std::uint64_t frame = 0;
        int deferrals = 0;
        Index partner = no_index;
    };

    bool defer(const FrameScene& frame, const Group& group, const LoneImpact& impact);

    void watch_size(const FrameScene& frame, const Group& group, const Encounter& encounter);

    std::vector<Note> notes_;
    std::vector<std::uint64_t> disturbed_in_;  ///< By ball: the latest frame.
    Sizing sizing_;
};

}  // namespace carom
