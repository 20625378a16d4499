#include <carom/core/cage_grid.hpp>

#include <carom/core/twin.hpp>

#include <utility>

namespace carom {
namespace {

constexpr std::size_t entries_per_bucket = 2;
constexpr std::size_t few_entries = 32;

std::int64_t cell_along(double coordinate, double per_cell) {
    // The offset makes the number positive, so that the cast rounds down.
    constexpr double far = 0x1p44;
    return std::int64_t(std::min(std::max(coordinate * per_cell, -far), far) + far);
}

/// Cells in a row stay neighbours in memory, and the golden ratio scatters the rows.
std::uint32_t cell_key(std::int64_t x, std::int64_t y) {
    return std::uint32_t(x) + std::uint32_t((std::uint64_t(y) * 0x9e3779b97f4a7c15) >> 32);
}

std::uint32_t cell_key(const Box& box, double cell) {
    return cell_key(cell_along(box.min.x, 1 / cell), cell_along(box.min.y, 1 / cell));
}

double width_of(const Box& box) { return std::max(size(box).x, size(box).y); }

}  // namespace

void CageGrid::reset(double smallest_cell) {
    smallest_cell_ = smallest_cell;
    for (Level& level : levels_) {
        level.cell = smallest_cell;
        level.widest = 0;
        level.count = 0;
        level.buckets.resize(1);
        level.buckets.front().clear();
        smallest_cell *= 2;
    }
}

CageGrid::Level& CageGrid::level_for(const Box& box) {
    for (std::size_t i = 0;; ++i) {
        if (i == levels_.size()) levels_.push_back({i == 0 ? smallest_cell_ : 2 * levels_.back().cell});
        if (!(width_of(box) > levels_[i].cell)) return levels_[i];
    }
}

void CageGrid::spread_out(Level& level) {
    const auto old = std::exchange(level.buckets, {});
    level.buckets.resize(std::max(few_entries, 2 * old.size()));
    for (const auto& bucket : old) {
        for (const Entry& entry : bucket) {
            level.buckets[entry.cell & (level.buckets.size() - 1)].push_back(entry);
        }
    }
}

void CageGrid::insert(Index id, const Box& box) {
    Level& level = level_for(box);
    if (++level.count > std::max(few_entries, entries_per_bucket * level.buckets.size())) spread_out(level);
    level.widest = std::max(level.widest, width_of(box));
    const std::uint32_t cell = cell_key(box, level.cell);
    level.buckets[cell & (level.buckets.size() - 1)].push_back({box, id, cell});
}

void CageGrid::erase(Index id, const Box& box) {
    Level& level = level_for(box);
    auto& bucket = level.buckets[cell_key(box, level.cell) & (level.buckets.size() - 1)];
    *std::find_if(bucket.begin(), bucket.end(), [id](const Entry& entry) { return entry.id == id; }) =
        bucket.back();
    bucket.pop_back();
    --level.count;
}

std::span<const Index> CageGrid::find(const Box& box, const Box& except) {
    std::size_t count = 0;
    for (const Level& level : levels_) {
        if (level.count > 0) count = find_in(level, box, count);
    }
    found_.resize(std::max(found_.size(), count));
    std::size_t kept = 0;
    for (const Entry* entry : std::span(met_).first(count)) {
        found_[kept] = entry->id;
        kept += 1 - count_meeting(entry->box, except);
    }
    return std::span(found_).first(kept);
}

std::size_t CageGrid::find_in(const Level& level, Box box, std::size_t count) {
    met_.resize(std::max(met_.size(), count + level.count + 1));
    const Entry** const met = met_.data();
    // Which entries meet the box can't be predicted, so each is written down, and kept or not by the count.
    const auto sift = [&](const std::vector<Entry>& bucket, const auto& is_in_cell) {
        for (const Entry& entry : bucket) {
            met[count] = &entry;
            count += count_meeting(entry.box, box) & std::size_t(is_in_cell(entry));
        }
    };
    // Boxes are filed by their lowest corner. The spare thousandth covers rounding.
    const double reach = 1.001 * level.widest;
    const double per_cell = 1 / level.cell;
    const std::int64_t left = cell_along(box.min.x - reach, per_cell);
    const std::int64_t right = cell_along(box.max.x, per_cell);
    const std::int64_t bottom = cell_along(box.min.y - reach, per_cell);
    const std::int64_t top = cell_along(box.max.y, per_cell);
    const std::span buckets(level.buckets);
    if (double(right - left + 1) * double(top - bottom + 1) >= double(buckets.size())) {
        for (const auto& bucket : buckets) sift(bucket, [](const Entry&) { return true; });
        return count;
    }
    for (std::int64_t y = bottom; y <= top; ++y) {
        for (std::uint32_t cell = cell_key(left, y); cell != cell_key(right + 1, y); ++cell) {
            sift(buckets[cell & (buckets.size() - 1)],
                 [cell](const Entry& entry) { return entry.cell == cell; });
        }
    }
    return count;
}

}  // namespace carom
