#pragma once

#include <carom/props/observe/frame_scene.hpp>

namespace carom {

/// Balls that can have acted on each other in a frame, and every contact that they can have had.
struct Group {
    std::vector<Index> members;
    /// Each once. For a lone contact, the walls that make up its face, the one that was met first.
    std::vector<Touch> touches;
    Stir stir;
    double speed = 0;       ///< The most that a member shows.
    double kick = 0;        ///< The greatest of a member.
    double push_speed = 0;  ///< What an engine that declares `verlet` can make of the overlaps.
    double mass = 0;
    bool lone = false;  ///< One ball against one other thing.
    bool met = false;   ///< Free flight leads to one of the contacts; otherwise nothing can have started it.
    bool walled = false;
};

inline double paid_lift_in(const FrameScene& frame, const Group& group, const LoneImpact& impact) {
    const Vec2 pull = frame.moves[impact.touch.ball].pull - frame.other_move(impact.touch).pull;
    // In a crowd, another contact may have taken the speed first.
    return allow::paid_lift(group.lone ? dot(impact.before, impact.normal) : 0, dot(pull, impact.normal),
                            group.stir.old_overlap);
}

/// Sorts the balls that left free flight into groups. A group's reach comes of its own speeds and overlaps
/// alone.
class FrameGroups {
  public:
    void start(const FrameScene& frame) { grouped_in_.assign(frame.scene->balls.size(), 0); }

    /// Gives each disturbed ball its stir, and puts the liveliest first.
    static void measure_stirs(FrameScene& frame);

    /// The group of a disturbed ball; null if it has had one in this frame. It lasts until the next call.
    const Group* group_of(FrameScene& frame, Index ball);

  private:
    bool find_lone(FrameScene& frame, Index ball);
    void gather(FrameScene& frame, Index ball);
    [[nodiscard]] bool is_grouped(const FrameScene& frame, Index ball) const {
        return grouped_in_[ball] >= frame.frame;
    }

    Group group_;
    std::vector<Touch> others_;
    std::vector<std::uint64_t> grouped_in_;  ///< By ball: the latest frame.
};

}  // namespace carom
