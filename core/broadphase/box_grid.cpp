#include <carom/core/broadphase/box_grid.hpp>

namespace carom {

void BoxGrid::reset(Index count, double usual_width) {
    per_grain_ = (GridLevel::widest - 1.01) / usual_width;
    filled_levels_ = 0;
    places_.assign(count, {});
    found_.resize(room());
    for (GridLevel& level : levels_) level.clear();
}

void BoxGrid::put(Index id, const Box& box) { put_any(id, patch_of(box)); }

void BoxGrid::put_any(Index id, Patch patch) {
    // Only NaN puts the corners the wrong way round.
    patch.min = patch.min < patch.max ? patch.min : patch.max;
    unsigned level = 0;
    for (; !fits(patch); ++level) patch = {patch.min >> 2, patch.max >> 2};
    put_in(level, id, patch);
}

void BoxGrid::erase(Index id) {
    if (places_[id].block == 0) return;
    const unsigned level = places_[id].level;
    levels_[level].erase(id, places_);
    if (levels_[level].empty()) filled_levels_ &= ~(1U << level);
}

void BoxGrid::refile(unsigned level, Index id, Spot cell) {
    erase(id);
    places_[id] = {.cell = {cell[0], cell[1]}, .level = std::uint16_t(level)};
    levels_[level].add(id, places_);
    filled_levels_ |= 1U << level;
}

Index* BoxGrid::find_in(std::uint32_t levels, Patch patch, Index except, Index* out) const {
    for (; levels != 0; levels &= levels - 1) {
        const auto level = unsigned(std::countr_zero(levels));
        out = levels_[level].find({patch.min >> 2 * level, patch.max >> 2 * level}, except, places_, out);
    }
    return out;
}

std::span<const Index> BoxGrid::find(const Box& box) {
    return {found_.data(), find_in(filled_levels_, patch_of(box), no_index, found_.data())};
}

}  // namespace carom
