#pragma once

#include <carom/props/observe/frame_scene.hpp>

namespace carom {

/// Follows each pair from the frame in which it meets to the one in which it parts: for `overlap`,
/// `tunnelling`, and the bounce that never comes.
class FrameContacts {
  public:
    void start(const FrameScene& frame);

    /// Judges the ball against everything near it, except the balls for which `is_other_turn` holds.
    template <class IsOtherTurn>
    void watch(const FrameScene& frame, Index ball, const IsOtherTurn& is_other_turn) {
        const auto balls = frame.neighbours.balls_near(ball);
        const auto fixtures = frame.neighbours.fixtures_near(ball);
        for (const Index other : balls) {
            if (!is_other_turn(other) && may_meet_ball(frame, ball, other)) {
                watch_pair(frame, ordered({ball, ball_id(other)}));
            }
        }
        for (const Index fixture : fixtures) {
            if (!may_meet_fixture(frame, ball, fixture)) continue;
            const Touch touch{ball, fixture_id(*frame.scene, fixture)};
            touch.other.is_wall() ? watch_pair(frame, touch) : watch_pocket(frame, touch);
        }
    }

    /// Whether `watch` would find nothing close enough to judge.
    static bool is_clear(const FrameScene& frame, Index ball) {
        bool close = false;
        for (const Index other : frame.neighbours.balls_near(ball)) {
            close |= may_meet_ball(frame, ball, other);
        }
        for (const Index fixture : frame.neighbours.fixtures_near(ball)) {
            close |= may_meet_fixture(frame, ball, fixture);
        }
        return !close;
    }

    /// Whether the ball must be watched although it lies still.
    [[nodiscard]] bool is_deep(Index ball, std::uint64_t frame) const { return deep_in_[ball] + 1 >= frame; }

    /// Whether something holds the ball in an overlap. Pushes may then move it to and fro unseen.
    [[nodiscard]] bool is_squeezed(Index ball, std::uint64_t frame) const {
        return squeezed_in_[ball] + 1 >= frame;
    }

    [[nodiscard]] bool any_deep(std::uint64_t frame) const { return last_deep_ + 1 >= frame; }

    /// Whether two balls have come close enough for an engine to act, be it too gently to show.
    [[nodiscard]] bool balls_touched() const { return balls_touched_; }

    /// Counts the frames in a row in which a lone pair was moved without a change of velocity.
    int count_held(const FrameScene& frame, const Touch& touch);

    /// Whether the pair is still in an overlap that it started in.
    [[nodiscard]] bool started_inside(const FrameScene& frame, const Touch& touch) const;

    /// Notes the overlaps in which a ball starts, or a shot has put it.
    void note_start(const FrameScene& frame, Index ball);

  private:
    struct Episode {
        Touch touch;
        std::uint64_t frame = 0;  ///< The latest in which the two met.
        Vec2 entry;               ///< The normal just before they met.
        double carried = 0;       ///< The depth that a late bounce explains.
        double given = 0;         ///< The depth in which they started.
        bool pierced = false;     ///< The centre has been inside the other, or across it.
        int beyond = 0;           ///< Frames in a row since then on the far side.
        int unanswered = 0;       ///< Frames in a row of closing with no impulse, or over a pocket.
        int held = 0;
        std::uint64_t held_frame = 0;
        std::uint64_t deep_since = 0;  ///< The frame since which they are too deep; zero if they aren't.
        double deep_time = 0;
        double deep = 0;  ///< Their depth then.
    };

    static bool may_meet_ball(const FrameScene& frame, Index a, Index b) {
        const Move& first = frame.moves[a];
        const Move& second = frame.moves[b];
        const Vec2 end = first.end - second.end;
        const double radii = frame.scene->balls[a].radius + frame.scene->balls[b].radius;
        const double reach = radii + frame.margin(radii / 2, first.end);
        return length_squared(end) < square(reach + rough_length(first.start - second.start - end));
    }

    static bool may_meet_fixture(const FrameScene& frame, Index ball, Index fixture) {
        const Move& move = frame.moves[ball];
        const double reach = fixture < frame.walls ? frame.scene->balls[ball].radius : 0;
        return separation(box_around(move.start, move.end), fixture_extent(*frame.scene, fixture)) < reach;
    }

    Episode& episode_of(const FrameScene& frame, const Encounter& encounter);
    void note_squeezed(const FrameScene& frame, const Touch& touch);
    void watch_pair(const FrameScene& frame, const Touch& touch);
    void watch_depth(const FrameScene& frame, const Encounter& encounter, Episode& episode, double depth);
    void watch_passage(const FrameScene& frame, const Encounter& encounter, Episode& episode,
                       double cut) const;
    static void watch_closing(const FrameScene& frame, const Encounter& encounter, Episode& episode,
                              double depth);
    void watch_pocket(const FrameScene& frame, const Touch& touch);

    std::vector<std::vector<Episode>> episodes_;  ///< By `touch.ball`.
    bool balls_touched_ = false;
    double starting_depths_ = 0;
    std::uint64_t last_deep_ = 0;
    std::vector<std::uint64_t> squeezed_in_;
    std::vector<std::uint64_t> deep_in_;  ///< The latest frame in which each ball was too deep in something.
};

}  // namespace carom
