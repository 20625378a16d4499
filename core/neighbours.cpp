#include <carom/core/neighbours.hpp>

#include <carom/core/twin.hpp>

namespace carom {
namespace {

/// Meets nothing and contains nothing.
constexpr Box no_cage{{infinity, infinity}, {-infinity, -infinity}};

void erase_unordered(std::vector<Index>& list, Index value) {
    const Index last = list.back();
    list.pop_back();
    for (Index& entry : list) entry = entry == value ? last : entry;
}

}  // namespace

void Neighbours::reset(const Scene& scene, double usual_width) {
    cages_.assign(scene.balls.size(), no_cage);
    if (lists_.size() < cages_.size()) lists_.resize(cages_.size());
    for (std::size_t ball = 0; ball < cages_.size(); ++ball) {
        lists_[ball].balls.clear();
        lists_[ball].fixtures.clear();
    }
    grid_.reset(ball_count(scene), usual_width);
    fixtures_.build(scene);
}

void Neighbours::drop_strangers(Index ball, const Box& cage) {
    std::vector<Index>& near = lists_[ball].balls;
    strangers_.resize(std::max(strangers_.size(), near.size()));
    std::size_t kept = 0;
    // Sorted into two lists with no branch, since the outcome can't be predicted.
    for (std::size_t i = 0; i < near.size(); ++i) {
        const Index other = near[i];
        near[kept] = strangers_[i - kept] = other;
        kept += count_meeting(cages_[other], cage);
    }
    for (std::size_t i = 0; i < near.size() - kept; ++i) erase_unordered(lists_[strangers_[i]].balls, ball);
    near.resize(kept);
}

void Neighbours::set_cage(Index ball, const Box& cage) {
    drop_strangers(ball, cage);
    Lists& lists = lists_[ball];
    for (const Index other : grid_.move(ball, cage)) {
        if (count_meeting(cages_[other], cage) <= count_meeting(cages_[other], cages_[ball])) continue;
        lists.balls.push_back(other);
        lists_[other].balls.push_back(ball);
    }
    cages_[ball] = cage;
    fixtures_.list(cage, lists.fixtures);
}

void Neighbours::remove(Index ball) {
    drop_strangers(ball, no_cage);
    grid_.erase(ball);
    lists_[ball].fixtures.clear();
    cages_[ball] = no_cage;
}

}  // namespace carom
