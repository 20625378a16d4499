#pragma once

#include <carom/core/broadphase/box_grid.hpp>
#include <carom/core/broadphase/fixture_tree.hpp>

namespace carom {

/// Up to this many balls, and as many fixtures, looking at all of them beats keeping fat boxes.
inline bool is_small(const Scene& scene) { return ball_count(scene) <= 32 && fixture_count(scene) <= 32; }

/// Says what is near a ball, for an owner that works event by event. At each event the owner gives the ball a
/// fat box, a box around where it will be until its next one; so of two balls that meet, the later to get one
/// finds the other. This class knows boxes only, and nothing of contact. A list lasts until the next of its
/// kind is asked for.
class Surroundings {
  public:
    /// No ball has a fat box yet. Fat boxes will mostly be no wider than `usual_width`.
    void reset(const Scene& scene, double usual_width);

    [[nodiscard]] bool is_small() const { return small_; }
    /// Whether there are so many balls that it pays to load them ahead of their use.
    [[nodiscard]] bool outgrows_cache() const { return outgrows_cache_; }

    /// Those that aren't sunk, in a small scene.
    [[nodiscard]] std::span<const Index> all_balls() const { return balls_; }

    /// The fat boxes of a large scene.
    BoxGrid& fat_boxes() { return grid_; }
    [[nodiscard]] const BoxGrid& fat_boxes() const { return grid_; }

    void put(Index ball, const Box& fat_box) {
        if (!small_) grid_.put(ball, fat_box);
    }

    /// Those whose fat boxes may meet the box.
    std::span<const Index> balls_near(const Box& box) { return small_ ? balls_ : grid_.find(box); }

    /// For a large scene; see `FixtureTree::is_clear`.
    [[nodiscard]] bool is_clear(const Box& box) const { return tree_.is_clear(box); }

    /// Those that may reach into the box, in rising order, so walls come before pockets.
    std::span<const Index> fixtures_near(const Box& box) {
        if (!small_) tree_.list(box, fixtures_);
        return fixtures_;
    }

    /// Takes a sunk ball off every list.
    void remove(Index ball);
    /// Undoes `remove`. The ball then needs a fat box.
    void restore(Index ball);

  private:
    bool small_ = false;
    bool outgrows_cache_ = false;

    std::vector<Index> balls_;
    std::vector<Index> fixtures_;

    FixtureTree tree_;
    BoxGrid grid_;
};

}  // namespace carom
