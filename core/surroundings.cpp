#include <carom/core/surroundings.hpp>

#include <numeric>

namespace carom {
namespace {

void count_up(std::vector<Index>& list, Index count) {
    list.resize(count);
    std::iota(list.begin(), list.end(), Index{0});
}

/// A large box among the balls that no fixture meets. Each fixture cuts off the side that loses least.
Box clearing_in(const Scene& scene) {
    Box balls{{infinity, infinity}, {-infinity, -infinity}};
    for (const Ball& ball : scene.balls) balls = joined(balls, grown({ball.position, ball.position}, ball.radius));
    const auto worth = [&](const Box& box) {
        const Vec2 sides = upper(lower(box.max, balls.max) - upper(box.min, balls.min), {});
        return sides.x * sides.y;
    };
    Box clearing{{-infinity, -infinity}, {infinity, infinity}};
    for (Index fixture = 0; fixture < fixture_count(scene); ++fixture) {
        const Box extent = fixture_extent(scene, fixture);
        if (!meet(extent, clearing)) continue;
        const auto [min, max] = clearing;
        clearing = std::max({Box{min, {extent.min.x, max.y}}, Box{min, {max.x, extent.min.y}},
                             Box{{extent.max.x, min.y}, max}, Box{{min.x, extent.max.y}, max}},
                            [&](const Box& a, const Box& b) { return worth(a) < worth(b); });
    }
    return clearing;
}

}  // namespace

void Surroundings::reset(const Scene& scene, double usual_width) {
    small_ = carom::is_small(scene);
    few_fixtures_ = small_ || fixture_count(scene) <= 12;
    small_ ? count_up(balls_, ball_count(scene)) : grid_.reset(ball_count(scene), usual_width);
    clearing_ = small_ ? Box{} : clearing_in(scene);
    few_fixtures_ ? count_up(fixtures_, fixture_count(scene)) : tree_.build(scene);
}

void Surroundings::remove(Index ball) {
    if (!small_) return grid_.erase(ball);
    *std::find(balls_.begin(), balls_.end(), ball) = balls_.back();
    balls_.pop_back();
}

void Surroundings::restore(Index ball) {
    if (small_) balls_.push_back(ball);
}

}  // namespace carom
