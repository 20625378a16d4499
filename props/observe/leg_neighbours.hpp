#pragma once

#include <carom/core/broadphase/surroundings.hpp>
#include <carom/core/scene/motion.hpp>

namespace carom {

/// The same path, with `s` as its time zero.
inline Path path_from(const Path& path, double s) {
    return {position_at(path, s), velocity_at(path, s), path.acceleration};
}

/// The box around the first `span` of a path that starts at time zero.
[[gnu::always_inline]] inline Box box_swept_by(const Path& path, double span) {
    Box extent = box_around(path.start, position_at(path, span));
    if (is_zero(path.acceleration)) return extent;
    for (const double turn :
         {-path.velocity.x / path.acceleration.x, -path.velocity.y / path.acceleration.y}) {
        if (turn > 0 && turn < span) extent = joined(extent, box_around(path.start, position_at(path, turn)));
    }
    return extent;
}

/// Lists the balls near each leg of a motion. Of two legs that come close, at least one that moves, or the
/// later one, lists the other's ball. All lists are made first, so that their reader can load ahead.
class LegNeighbours {
  public:
    void start(const Scene& scene);
    /// The motion must outlive the lists.
    void list(const Motion& motion);

    /// Whether the scene is so small that every leg lists all balls, its own included.
    [[nodiscard]] bool lists_all() const { return surroundings_.is_small(); }
    [[nodiscard]] bool outgrows_cache() const { return surroundings_.outgrows_cache(); }

    /// For a leg that lies in the motion itself, and not a copy.
    [[nodiscard]] std::span<const Index> balls_near(const Leg& leg) const {
        if (lists_all()) return surroundings_.all_balls();
        const auto number = std::size_t(&leg - first_leg_);
        return {balls_.data() + starts_[number], balls_.data() + starts_[number + 1]};
    }

    /// The list lasts until the next call.
    std::span<const Index> fixtures_near(const Box& box) { return surroundings_.fixtures_near(box); }

  private:
    [[nodiscard]] Box fat_box_of(const Leg& leg, double from) const;

    void prefetch(const Leg& leg) const;

    Surroundings surroundings_;
    std::vector<double> radii_;
    const Leg* first_leg_ = nullptr;
    std::vector<std::size_t> starts_;  ///< In `balls_`, by leg.
    std::vector<Index> balls_;
};

}  // namespace carom
