#include <carom/core/neighbours.hpp>

#include <carom/core/twin.hpp>

#include <numeric>
#include <utility>

namespace carom {
namespace {

/// Meets nothing and contains nothing.
constexpr Box no_cage{{infinity, infinity}, {-infinity, -infinity}};

void erase_unordered(std::vector<Index>& list, Index value) {
    const Index last = list.back();
    list.pop_back();
    for (Index& entry : list) entry = entry == value ? last : entry;
}

void count_up(std::vector<Index>& list, Index count) {
    list.resize(count);
    std::iota(list.begin(), list.end(), Index{0});
}

}  // namespace

void Neighbours::reset(const Scene& scene, double usual_width) {
    shared_ = false;
    cages_.assign(scene.balls.size(), no_cage);
    if (lists_.size() < cages_.size()) lists_.resize(cages_.size());
    for (std::size_t ball = 0; ball < cages_.size(); ++ball) {
        lists_[ball].balls.clear();
        lists_[ball].fixtures.clear();
    }
    // A little more, so that rounding doesn't send the usual cage to the next level.
    grid_.reset(1.001 * usual_width);
    fixtures_.build(scene);
}

void Neighbours::reset_shared(const Scene& scene) {
    const bool was_shared = std::exchange(shared_, true);
    if (lists_.empty()) lists_.resize(1);
    count_up(lists_[0].balls, ball_count(scene));
    if (!was_shared || lists_[0].fixtures.size() != fixture_count(scene)) {
        count_up(lists_[0].fixtures, fixture_count(scene));
    }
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
    if (cages_[ball] != no_cage) grid_.erase(ball, cages_[ball]);
}

void Neighbours::set_cage(Index ball, const Box& cage) {
    drop_strangers(ball, cage);
    Lists& lists = lists_[ball];
    for (const Index other : grid_.find(cage, cages_[ball])) {
        lists.balls.push_back(other);
        lists_[other].balls.push_back(ball);
    }
    grid_.insert(ball, cage);
    cages_[ball] = cage;

    lists.fixtures.clear();
    fixtures_.query(cage, [&](Index fixture) { lists.fixtures.push_back(fixture); });
    if (lists.fixtures.size() < 2) return;
    // The tree's order depends on the standard library, and must not reach the bits.
    std::sort(lists.fixtures.begin(), lists.fixtures.end());
    lists.fixtures.erase(std::unique(lists.fixtures.begin(), lists.fixtures.end()), lists.fixtures.end());
}

void Neighbours::remove(Index ball) {
    if (shared_) return erase_unordered(lists_[0].balls, ball);
    drop_strangers(ball, no_cage);
    lists_[ball].fixtures.clear();
    cages_[ball] = no_cage;
}

void Neighbours::restore(Index ball) {
    if (shared_) lists_[0].balls.push_back(ball);
}

double smallest_radius(const Scene& scene) {
    double smallest = scene.balls.empty() ? 1 : infinity;
    for (const Ball& ball : scene.balls) smallest = std::min(smallest, ball.radius);
    return smallest;
}

}  // namespace carom
