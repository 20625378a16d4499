#pragma once

#include <carom/core/broadphase/box_grid.hpp>
#include <carom/core/broadphase/fixture_tree.hpp>

#include <span>

namespace carom {

/// Neighbour lists (Verlet 1967). Each ball has a fat box, a box that its owner keeps it inside, and a list
/// of the fat boxes and fixtures that meet it. This class knows boxes only, and nothing of contact.
class Neighbours {
  public:
    /// No ball has a fat box yet. Fat boxes will mostly be `usual_width` wide, or wider.
    void reset(const Scene& scene, double usual_width);

    [[nodiscard]] const Box& fat_box_of(Index ball) const { return fat_boxes_[ball]; }

    [[nodiscard]] std::span<const Index> balls_near(Index ball) const { return lists_[ball].balls; }

    /// In rising order, so walls come before pockets.
    [[nodiscard]] std::span<const Index> fixtures_near(Index ball) const { return lists_[ball].fixtures; }

    [[nodiscard]] bool is_alone(Index ball) const {
        return balls_near(ball).empty() && fixtures_near(ball).empty();
    }

    /// Makes sure that the ball's fat box holds `extent`; a new one leaves `margin` around it.
    void cover(Index ball, const Box& extent, double margin) {
        if (count_inside(extent, fat_boxes_[ball]) == 0) set_fat_box(ball, grown(extent, margin));
    }

    /// Like `cover`, for extents that vary in size: it also replaces a fat box that has become far too large.
    void fit(Index ball, const Box& extent, double margin) {
        const Box& fat_box = fat_boxes_[ball];
        const Box fitted = grown(extent, margin);
        if (!contains(fat_box, extent) || rough_length(size(fat_box)) > 2 * rough_length(size(fitted))) {
            set_fat_box(ball, fitted);
        }
    }

    void set_fat_box(Index ball, const Box& fat_box);
    /// Takes a sunk ball off every list.
    void remove(Index ball);

  private:
    struct Lists {
        std::vector<Index> balls;
        std::vector<Index> fixtures;
    };

    void drop_strangers(Index ball, const Box& fat_box);

    std::vector<Box> fat_boxes_;
    std::vector<Lists> lists_;  ///< Never shrinks, so that the next scene allocates nothing.
    std::vector<Index> strangers_;
    BoxGrid grid_;
    FixtureTree fixtures_;
};

}  // namespace carom
