#include <carom/props/families/dealer.hpp>

namespace carom {
namespace {

void deal_obstacles(Dealer& dealer) {
    Random& random = dealer.random;

    dealer.room({360, 280});
    const Vec2 middle = centre(dealer.floor());
    const double half_length = random.uniform(0, 70);
    const Vec2 half = half_length * dealer.telling_direction();
    dealer.bar({middle - half, middle + half, random.uniform(10, 30)});
    dealer.any_restitutions();
    if (random.chance(0.3)) dealer.gravity({0, -500});
    dealer.kinds({6, 14});
    dealer.scatter(random.integer(6, dealer.continuous() ? 30 : 14));
    for (Index ball = 0; ball < ball_count(dealer.scene()); ++ball) {
        const Vec2 towards = direction(middle + 30 * random.unit_vector() - dealer.ball(ball).position);
        dealer.launch(ball, random.uniform(0.1, 0.5) * dealer.top_speed() * towards);
    }
    dealer.last(0.6);
}

}  // namespace

extern const Family obstacles_family{.name = "obstacles",
                                     .about = "Many balls streaming around a rounded bar",
                                     .needs = {Feature::bars},
                                     .deal = deal_obstacles};

}  // namespace carom
