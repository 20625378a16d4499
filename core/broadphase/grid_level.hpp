#pragma once

#include <carom/core/broadphase/grid_block.hpp>

namespace carom {

/// A hashed grid for boxes of about one size, each filed by the cell of its lowest corner. A cell is 64
/// grains wide and a box at most half that, so a search for another such box reads a tile of two cells by
/// two.
class GridLevel {
  public:
    static constexpr unsigned cell_bits = 6;
    static constexpr std::uint64_t widest = 32;

    /// Where a box is filed.
    struct Place {
        std::array<std::uint64_t, 2> cell{};  ///< Zero if it isn't.
        Index block = 0;
        std::uint16_t slot = 0;
        std::uint16_t level = 0;
    };
    using Places = std::vector<Place>;

    void clear();
    [[nodiscard]] bool empty() const { return count_ == 0; }

    /// Finds room for the box in the cell that its place names. It must then be written.
    void add(Index id, Places& places);
    void erase(Index id, Places& places);
    void write(const Place& place, const Patch& patch) { blocks_[place.block].write(place.slot, patch); }

    static Spot first_cell_for(const Patch& patch) { return (patch.min - widest) >> cell_bits; }

    /// Writes the ids in the tile from `corner` whose boxes meet the patch, and returns their end. The patch
    /// must lie inside the tile, so that differences fit in a byte. Far cells that share a block may add ids.
    template <int Usual>
    [[gnu::always_inline]] Index* find_in_tile(Spot corner, const Patch& patch, Index except,
                                               Index* out) const {
        const ByteRange along_x(patch, 0);
        const ByteRange along_y(patch, 1);
        std::array<const GridBlock*, 4> tile{};
        const auto heads = heads_of(corner);
        for (unsigned i = 0; i < 4; ++i) tile[i] = &blocks_[heads[i]];
        for (;;) {
            SignedBytes met{};
            for (unsigned i = 0; i < 4; ++i) met |= tile[i]->meeting(along_x, along_y) & std::int8_t(1 << i);
            const Index more = tile[0]->next | tile[1]->next | tile[2]->next | tile[3]->next;
            std::uint64_t bits = GridBlock::fold(met);
            const auto take_lowest = [&] {
                const auto bit = unsigned(std::countr_zero(bits | last_slot_bit));
                const Index id = *out = tile[bit % 4]->ids[bit / 4];
                out += int(id != except) & int(bits != 0);
            };
            // Their number can't be predicted, so the usual few are taken whether they are there or not.
            for (int i = 0; i < Usual; ++i, bits &= bits - 1) take_lowest();
            for (; bits != 0; bits &= bits - 1) take_lowest();
            if (more == 0) [[likely]] {
                return out;
            }
            for (const GridBlock*& block : tile) block = &blocks_[block->next];
        }
    }

    /// The same for a patch of any size, with no id from a far cell. There must be room for all ids twice.
    Index* find(const Patch& patch, Index except, const Places& places, Index* out) const;

    void prefetch(Spot corner) const {
        for (const Index head : heads_of(corner)) {
            __builtin_prefetch(&blocks_[head].x);
            __builtin_prefetch(&blocks_[head].ids);
        }
    }

  private:
    static constexpr std::uint64_t last_slot_bit = std::uint64_t{8} << 4 * (GridBlock::slots - 1);
    /// Cells in a row stay neighbours in memory, and the golden ratio spreads the rows evenly. Among eight
    /// heads or more, the four of a tile differ.
    [[nodiscard]] std::array<Index, 4> heads_of(Spot corner) const {
        constexpr std::uint64_t golden = 0x9e3779b97f4a7c15;
        const auto low = Index(corner[0] + (corner[1] * golden >> shift_));
        const auto high = Index(corner[0] + ((corner[1] + 1) * golden >> shift_));
        return {1 + (low & mask_), 1 + ((low + 1) & mask_), 1 + (high & mask_), 1 + ((high + 1) & mask_)};
    }

    [[nodiscard]] Index head_of(const Place& place) const {
        return heads_of(Spot{place.cell[0], place.cell[1]}).front();
    }

    void rehash(Index heads, Places& places);
    void take_slot(Index id, Place& place);
    Index new_block();

    /// Block 0 is always empty. Then come the heads, a power of two of them, and then the overflow.
    std::vector<GridBlock> blocks_;
    Index mask_ = 0;  ///< One less than the number of heads.
    unsigned shift_ = 0;
    Index count_ = 0;
    Patch used_{};  ///< Covers the cells that hold something.
    std::vector<Index> spare_blocks_;
    std::vector<GridBlock> old_blocks_;
};

}  // namespace carom
