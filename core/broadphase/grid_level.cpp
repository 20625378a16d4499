#include <carom/core/broadphase/grid_level.hpp>

#include <utility>

namespace carom {
namespace {

constexpr Index fewest_heads = 8;
/// Crowded cells share a head seldom enough if there is one for this many boxes.
constexpr Index boxes_per_head = 4;

Spot lowest(Spot a, Spot b) { return a < b ? a : b; }
Spot highest(Spot a, Spot b) { return a < b ? b : a; }

template <class Visit>
void for_each_slot(const std::vector<GridBlock>& blocks, const Visit& visit) {
    for (const GridBlock& block : blocks) {
        for (std::uint64_t bits = block.taken(); bits != 0; bits &= bits - 1) {
            visit(block, unsigned(std::countr_zero(bits)) / 4);
        }
    }
}

bool covers(const Patch& cells, const GridLevel::Place& place) {
    const Spot size = cells.max - cells.min;
    return (int(place.cell[0] - cells.min[0] <= size[0]) & int(place.cell[1] - cells.min[1] <= size[1])) != 0;
}

}  // namespace

void GridLevel::clear() {
    count_ = 0;
    blocks_.clear();
}

void GridLevel::add(Index id, Places& places) {
    if (blocks_.empty()) rehash(fewest_heads, places);
    if (++count_ > boxes_per_head * (mask_ + 1)) rehash(2 * (mask_ + 1), places);
    take_slot(id, places[id]);
}

void GridLevel::erase(Index id, Places& places) {
    const Place place = std::exchange(places[id], {});
    GridBlock& block = blocks_[place.block];
    block.free(place.slot);
    if (place.block > mask_ + 1 && block.taken() == 0) {
        Index before = head_of(place);
        while (blocks_[before].next != place.block) before = blocks_[before].next;
        blocks_[before].next = std::exchange(block.next, 0);
        spare_blocks_.push_back(place.block);
    }
    if (--count_ < mask_ / 2 && mask_ >= 2 * fewest_heads) rehash((mask_ + 1) / 4, places);
}

Index GridLevel::new_block() {
    if (spare_blocks_.empty()) {
        blocks_.emplace_back();
        return Index(blocks_.size() - 1);
    }
    const Index block = spare_blocks_.back();
    spare_blocks_.pop_back();
    return block;
}

void GridLevel::take_slot(Index id, Place& place) {
    const Spot cell{place.cell[0], place.cell[1]};
    used_ = {lowest(used_.min, cell), highest(used_.max, cell)};
    Index at = head_of(place);
    for (; blocks_[at].free_slot() == GridBlock::slots; at = blocks_[at].next) {
        if (blocks_[at].next != 0) continue;
        const Index added = new_block();
        blocks_[at].next = added;
    }
    place.block = at;
    place.slot = std::uint16_t(blocks_[at].free_slot());
    blocks_[at].ids[place.slot] = id;
}

void GridLevel::rehash(Index heads, Places& places) {
    std::swap(blocks_, old_blocks_);
    blocks_.assign(1 + heads, {});
    spare_blocks_.clear();
    mask_ = heads - 1;
    shift_ = 64 - unsigned(std::countr_zero(heads));
    used_ = {~Spot{}, Spot{}};
    for_each_slot(old_blocks_, [&](const GridBlock& old, unsigned slot) {
        Place& place = places[old.ids[slot]];
        take_slot(old.ids[slot], place);
        write(place, old.read(slot));
    });
}

Index* GridLevel::find(const Patch& patch, Index except, const Places& places, Index* out) const {
    const auto in_tile = [&](Spot corner, const Patch& inside) __attribute__((always_inline)) {
        const Index* const end = find_in_tile<0>(corner, inside, except, out);
        for (const Index* found = out; found != end; ++found) {
            *out = *found;
            out += int(covers({corner, corner + 1}, places[*out]));
        }
        return out;
    };
    const Spot beyond = (patch.max >> cell_bits) - first_cell_for(patch);
    if ((beyond[0] | beyond[1]) < 2) return in_tile(first_cell_for(patch), patch);

    const Patch cells{highest(first_cell_for(patch), used_.min), lowest(patch.max >> cell_bits, used_.max)};
    if (cells.min[0] > cells.max[0] || cells.min[1] > cells.max[1]) return out;
    const Spot size = cells.max - cells.min + 1;
    if (double(size[0]) * double(size[1]) > 4 * double(blocks_.size())) {
        for_each_slot(blocks_, [&](const GridBlock& block, unsigned slot) {
            if (block.ids[slot] != except && covers(cells, places[block.ids[slot]])) *out++ = block.ids[slot];
        });
        return out;
    }
    for (Spot corner = cells.min; corner[1] <= cells.max[1]; corner[1] += 2) {
        for (corner[0] = cells.min[0]; corner[0] <= cells.max[0]; corner[0] += 2) {
            const Patch tile{corner << cell_bits, ((corner + 2) << cell_bits) - 1};
            in_tile(corner, {highest(patch.min, tile.min), lowest(patch.max, tile.max)});
        }
    }
    return out;
}

}  // namespace carom
