#include <carom/props/families/pool_stage.hpp>

namespace carom {
namespace {

/// Rows of one, two, three and so on, for as many as there is room.
void rack_up(Dealer& dealer) {
    const auto cue = dealer.scatter();
    const Vec2 along = dealer.telling_direction();
    auto first =
        cue ? dealer.beside(*cue, along, dealer.random.uniform(1, 8) * dealer.ball(*cue).radius) : cue;
    const Vec2 across = perpendicular(along);
    for (int row = 1; row < 6 && first; ++row) {
        first = dealer.beside(*first, std::sqrt(0.75) * along + 0.5 * across, 1e-3);
        auto last = first;
        for (int place = 0; place < row && last; ++place) last = dealer.beside(*last, -across, 1e-3);
    }
}

void deal_opening(Dealer& dealer) {
    Random& random = dealer.random;

    lay_pool_table(dealer);
    Scene& scene = dealer.scene();
    if (scene.springs.empty() && (dealer.builds() || random.chance(0.3))) {
        rack_up(dealer);
    } else if (scene.springs.empty()) {
        for (const Ball& own : dealer.given()->balls) {
            Ball ball = dealer.kind();
            ball.position = own.position;
            if (ball_count(scene) < 64 && dealer.is_inside(own.position)) dealer.place(ball, 0.1);
        }
    }
    if (scene.balls.size() > 1) {
        const Ball& cue = scene.balls.front();
        const Ball& target =
            *std::min_element(scene.balls.begin() + 1, scene.balls.end(), [&](const Ball& a, const Ball& b) {
                return length_squared(a.position - cue.position) < length_squared(b.position - cue.position);
            });
        const double miss = random.chance(0.2) ? 0 : random.uniform(0, 1.5) * target.radius;
        const Vec2 aim = direction(target.position + miss * random.unit_vector() - cue.position);
        scene.shots.push_back({0, dealer.shot_speed() * aim});
    }
    dealer.last(dealer.seed() % 8 == 1 ? 10 : 1.5);
}

}  // namespace

extern const Family opening_family{
    .name = "opening",
    .about = "A table's balls where it has them, or in a rack, with ball 0 driven into the rest",
    .fits_any_table = true,
    .for_given_tables = true,
    .deal = deal_opening};

}  // namespace carom
