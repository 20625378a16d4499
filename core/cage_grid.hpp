#pragma once

#include <carom/core/scene.hpp>

#include <span>

namespace carom {

/// Finds which of many moving boxes meet a given one. Each size of box has its own hashed grid, so neither
/// a giant among dwarfs nor an endless scene slows it down.
class CageGrid {
  public:
    /// Empties the grid. Boxes up to `smallest_cell` wide share the finest level.
    void reset(double smallest_cell);
    void insert(Index id, const Box& box);
    /// `box` must be the one that `id` was inserted with.
    void erase(Index id, const Box& box);

    /// The boxes that meet `box` but not `except`. The result lasts until the next call.
    std::span<const Index> find(const Box& box, const Box& except);

  private:
    struct Entry {
        Box box;
        Index id = 0;
        std::uint32_t cell = 0;  ///< Tells apart the cells that share a bucket.
    };

    struct Level {
        double cell = 0;    ///< Scene units; no box here is wider.
        double widest = 0;  ///< Of all boxes that it has held.
        std::size_t count = 0;
        std::vector<std::vector<Entry>> buckets{1};  ///< A power of two of them.
    };

    /// Adds to the first `count` of `met_`, and returns how many there then are.
    std::size_t find_in(const Level& level, Box box, std::size_t count);
    Level& level_for(const Box& box);
    static void spread_out(Level& level);

    double smallest_cell_ = 1;
    std::vector<Level> levels_;
    std::vector<const Entry*> met_;
    std::vector<Index> found_;
};

}  // namespace carom
