#include <carom/core/broadphase/neighbours.hpp>

#include <carom/core/math/simd.hpp>

#include <cassert>

namespace carom {
namespace {

/// Meets nothing and contains nothing.
constexpr Box no_fat_box{{infinity, infinity}, {-infinity, -infinity}};

void erase_unordered(std::vector<Index>& list, Index value) {
    assert(std::count(list.begin(), list.end(), value) == 1);
    const Index last = list.back();
    list.pop_back();
    for (Index& entry : list) entry = entry == value ? last : entry;
}

}  // namespace

void Neighbours::reset(const Scene& scene, double usual_width) {
    fat_boxes_.assign(scene.balls.size(), no_fat_box);
    if (lists_.size() < fat_boxes_.size()) lists_.resize(fat_boxes_.size());
    for (std::size_t ball = 0; ball < fat_boxes_.size(); ++ball) {
        lists_[ball].balls.clear();
        lists_[ball].fixtures.clear();
    }
    grid_.reset(ball_count(scene), usual_width);
    fixtures_.build(scene);
}

void Neighbours::drop_strangers(Index ball, const Box& fat_box) {
    std::vector<Index>& near = lists_[ball].balls;
    strangers_.resize(std::max(strangers_.size(), near.size()));
    std::size_t kept = 0;
    // Sorted into two lists with no branch, since the outcome can't be predicted.
    for (std::size_t i = 0; i < near.size(); ++i) {
        const Index other = near[i];
        near[kept] = strangers_[i - kept] = other;
        kept += count_meeting(fat_boxes_[other], fat_box);
    }
    for (std::size_t i = 0; i < near.size() - kept; ++i) erase_unordered(lists_[strangers_[i]].balls, ball);
    near.resize(kept);
}

void Neighbours::set_fat_box(Index ball, const Box& fat_box) {
    drop_strangers(ball, fat_box);
    Lists& lists = lists_[ball];
    for (const Index other : grid_.move(ball, fat_box)) {
        if (count_meeting(fat_boxes_[other], fat_box) <= count_meeting(fat_boxes_[other], fat_boxes_[ball])) {
            continue;
        }
        lists.balls.push_back(other);
        lists_[other].balls.push_back(ball);
    }
    fat_boxes_[ball] = fat_box;
    fixtures_.list(fat_box, lists.fixtures);
}

void Neighbours::remove(Index ball) {
    drop_strangers(ball, no_fat_box);
    grid_.erase(ball);
    lists_[ball].fixtures.clear();
    fat_boxes_[ball] = no_fat_box;
}

}  // namespace carom
