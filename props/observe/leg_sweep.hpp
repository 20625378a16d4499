#pragma once

#include <carom/props/checks/leg_allowances.hpp>
#include <carom/props/checks/verdict.hpp>
#include <carom/props/geometry/distance.hpp>
#include <carom/props/observe/leg_neighbours.hpp>

namespace carom {

/// Bounds every number that went into a position on the path at `s`.
inline double magnitude_at(const Path& path, double s) {
    return rough_length(path.start) +
           s * (rough_length(path.velocity) + (s - path.from) * rough_length(path.acceleration));
}

/// Finds, in closed form, what each leg comes too near to: for `overlap`, `tunnelling` and `escape`.
class LegSweep {
  public:
    void start(Verdict& verdict);

    /// Call first for each motion, whose legs must be finite. `straight` promises that none has an
    /// acceleration.
    void open(const Motion& motion, bool straight);

    /// Makes `leg` its ball's present one.
    void enter(const Leg& leg) { present_[leg.ball].leg = leg; }

    [[nodiscard]] const Leg& leg_of(Index ball) const { return present_[ball].leg; }

    [[nodiscard]] bool outgrows_cache() const { return near_.outgrows_cache(); }

    /// Starts to load what entering and sweeping one of the motion's legs will read.
    void prefetch(const Leg& leg) const {
        const auto load = [&](Index ball) {
            __builtin_prefetch(&present_[ball].leg);
            __builtin_prefetch(&present_[ball].radius);
        };
        load(leg.ball);
        for (const Index ball : near_.balls_near(leg)) load(ball);
    }

    /// Follows a present leg, one of the motion's own, from `s` to its end, against the present legs of the
    /// other balls.
    void sweep(const Leg& leg, double s);

    /// Whether the leg's centre is within a pocket's radius, plus `slack`, at `s`.
    [[nodiscard]] std::optional<BodyId> pocket_under(const Leg& leg, double s, double slack);

  private:
    /// A ball and one other thing, over a time in which neither changes its leg.
    struct Pass {
        Touch touch;
        Shape shape;
        Path path;  ///< Of the ball as the other sees it, from time zero.
        double s = 0;
        double span = 0;
        double reach = 0;
        double slack = 0;
    };

    /// Copied out of the motion, so that a neighbour is read in one place.
    struct Present {
        Leg leg;
        double radius = 0;
    };

    template <bool Straight>
    void sweep_balls(const Leg& leg, const Path& path, double s, std::span<const Index> near);
    void sweep_ball(const Leg& leg, const Path& path, const Leg& other, double s);
    void sweep_fixture(const Leg& leg, const Path& path, Index fixture, double s);
    void judge(const Pass& pass);
    void report(const Pass& pass, double time, double starting_depth);
    [[nodiscard]] double depth_at_scene_start(const Pass& pass) const;

    Verdict* verdict_ = nullptr;
    const Scene* scene_ = nullptr;

    bool straight_ = false;
    std::vector<Present> present_;
    std::vector<Box> extents_;  ///< Of the fixtures.
    LegNeighbours near_;
};

}  // namespace carom
