#pragma once

#include <carom/core/broadphase/grid_level.hpp>
#include <carom/core/math/simd.hpp>

#include <span>

namespace carom {

/// Finds which of many moving boxes meet a given one. Each size of box has its own hashed grid, so neither
/// a giant among dwarfs nor an endless scene slows it down.
class BoxGrid {
  public:
    /// Empties the grid, for ids below `count`. Boxes up to `usual_width` share the finest level.
    void reset(Index count, double usual_width);

    /// Adds the box, or replaces the one that `id` had.
    void put(Index id, const Box& box);
    void erase(Index id);

    /// Every id whose box meets `box`, once each, and maybe a few more. The result lasts until the next
    /// search.
    std::span<const Index> find(const Box& box);

    /// `find`, leaving `id` out, and then `put`.
    [[gnu::always_inline]] std::span<const Index> move(Index id, const Box& box) {
        return {found_.data(), move(id, box, found_.data())};
    }

    /// The same, into a list with `room()` to spare. Returns the list's new end.
    [[gnu::always_inline]] Index* move(Index id, const Box& box, Index* out) {
        const Patch patch = patch_of(box);
        if (!fits(patch) || (filled_levels_ & 1) == 0) [[unlikely]] {
            put_any(id, patch);
            return find_in(filled_levels_, patch, id, out);
        }
        out = levels_[0].find_in_tile<6>(GridLevel::first_cell_for(patch), patch, id, out);
        if (filled_levels_ != 1) out = find_in(filled_levels_ - 1, patch, id, out);
        put_in(0, id, patch);
        return out;
    }

    [[nodiscard]] std::size_t room() const { return 2 * places_.size() + 1; }

    /// These start to load what a `move` of this id, or close to this point, will read.
    void prefetch(Index id) const { __builtin_prefetch(&places_[id]); }
    void prefetch(Vec2 point) const {
        const Spot corner = spot_of(point) - GridLevel::widest / 2;
        if ((filled_levels_ & 1) != 0) levels_[0].prefetch(GridLevel::first_cell_for({corner, corner}));
    }

  private:
    [[nodiscard]] Spot spot_of(Vec2 point) const {
        // Any rounding will do that keeps the order. The sum leaves the whole number in the low bits.
        constexpr Simd far{0x1p50, 0x1p50};
        const Simd grains = per_grain_ * Simd{point.x, point.y};
        const Simd below = grains < far ? grains : far;
        return Spot((below > -far ? below : -far) + 0x1.8p52);
    }

    [[nodiscard]] Patch patch_of(const Box& box) const { return {spot_of(box.min), spot_of(box.max)}; }

    static bool fits(const Patch& patch) {
        const Spot size = patch.max - patch.min;
        return (size[0] | size[1]) < GridLevel::widest;
    }

    void put_in(unsigned level, Index id, const Patch& patch) {
        const GridLevel::Place& place = places_[id];
        // The high bits of a cell tell its level too.
        const Spot moved = (patch.min >> GridLevel::cell_bits) ^ Spot { place.cell[0], place.cell[1] };
        if ((moved[0] | moved[1]) != 0) refile(level, id, patch.min >> GridLevel::cell_bits);
        levels_[level].write(place, patch);
    }

    void put_any(Index id, Patch patch);
    void refile(unsigned level, Index id, Spot cell);

    /// `levels` has a bit for each level to search.
    Index* find_in(std::uint32_t levels, Patch patch, Index except, Index* out) const;

    double per_grain_ = 1;
    std::uint32_t filled_levels_ = 0;  ///< A bit for each.
    GridLevel::Places places_;
    std::vector<Index> found_;
    std::array<GridLevel, 25> levels_;  ///< Each one's grain is four times that of the one before.
};

}  // namespace carom
