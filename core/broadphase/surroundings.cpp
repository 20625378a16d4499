#include <carom/core/broadphase/surroundings.hpp>

#include <numeric>

namespace carom {
namespace {

void count_up(std::vector<Index>& list, Index count) {
    list.resize(count);
    std::ranges::iota(list, Index{0});
}

}  // namespace

void Surroundings::reset(const Scene& scene, double usual_width) {
    small_ = carom::is_small(scene);

    outgrows_cache_ = ball_count(scene) > 4000;
    if (small_) {
        count_up(balls_, ball_count(scene));
        count_up(fixtures_, fixture_count(scene));
    } else {
        grid_.reset(ball_count(scene), usual_width);
        tree_.build(scene);
    }
}

void Surroundings::remove(Index ball) {
    if (!small_) return grid_.erase(ball);
    *std::ranges::find(balls_, ball) = balls_.back();
    balls_.pop_back();
}

void Surroundings::restore(Index ball) {
    if (small_) balls_.push_back(ball);
}

}  // namespace carom
