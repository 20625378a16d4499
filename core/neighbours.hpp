#pragma once

#include <carom/core/cage_grid.hpp>
#include <carom/core/fixture_tree.hpp>

#include <span>

namespace carom {

/// Neighbour lists (Verlet 1967). Each ball has a cage, a box that its owner keeps it inside, and a list of
/// the cages and fixtures that meet it. This class knows boxes only, and nothing of contact.
class Neighbours {
  public:
    /// No ball has a cage yet. Cages will mostly be `usual_width` wide, or wider.
    void reset(const Scene& scene, double usual_width);

    [[nodiscard]] const Box& cage_of(Index ball) const { return cages_[ball]; }

    [[nodiscard]] std::span<const Index> balls_near(Index ball) const { return lists_[ball].balls; }

    /// In rising order, so walls come before pockets.
    [[nodiscard]] std::span<const Index> fixtures_near(Index ball) const { return lists_[ball].fixtures; }

    [[nodiscard]] bool is_alone(Index ball) const {
        return balls_near(ball).empty() && fixtures_near(ball).empty();
    }

    /// Makes sure that the ball's cage holds `extent`; a new one leaves `margin` around it.
    void cover(Index ball, const Box& extent, double margin) {
        if (count_inside(extent, cages_[ball]) == 0) set_cage(ball, grown(extent, margin));
    }

    /// Like `cover`, for extents that vary in size: it also replaces a cage that has become far too large.
    void fit(Index ball, const Box& extent, double margin) {
        const Box& cage = cages_[ball];
        const Box fitted = grown(extent, margin);
        if (!contains(cage, extent) || rough_length(size(cage)) > 2 * rough_length(size(fitted))) {
            set_cage(ball, fitted);
        }
    }

    void set_cage(Index ball, const Box& cage);
    /// Takes a sunk ball off every list.
    void remove(Index ball);

  private:
    struct Lists {
        std::vector<Index> balls;
        std::vector<Index> fixtures;
    };

    void drop_strangers(Index ball, const Box& cage);

    std::vector<Box> cages_;
    std::vector<Lists> lists_;  ///< Never shrinks, so that the next scene allocates nothing.
    std::vector<Index> strangers_;
    CageGrid grid_;
    FixtureTree fixtures_;
};

}  // namespace carom
