#include <carom/props/families/dealer.hpp>

namespace carom {
namespace {

void deal_springs(Dealer& dealer) {
    Random& random = dealer.random;

    dealer.room({360, 300});
    dealer.any_restitutions();
    if (random.chance(0.3)) dealer.friction({random.uniform(0, 2), random.pick({0.0, 60.0}), 4});
    if (random.chance(0.3)) dealer.gravity({0, -400});
    if (random.chance(0.2)) dealer.pocket({random.point_in(dealer.floor()), 30});
    dealer.any_kinds();
    dealer.scatter();
    for (int i = random.integer(1, 4); i > 0 && !dealer.scene().balls.empty(); --i) {
        const Index last = ball_count(dealer.scene()) - 1;
        const Vec2 towards = dealer.telling_direction();
        if (const auto next = dealer.beside(last, towards, random.uniform(0, 60))) dealer.spring(last, *next);
    }
    if (ball_count(dealer.scene()) > 2 && random.chance(0.3)) {
        dealer.spring(0, ball_count(dealer.scene()) - 1);
    }
    dealer.scatter(random.integer(0, 2));
    dealer.stir(0.4, 0.6);
    dealer.last(0.8);
}

}  // namespace

extern const Family springs_family{
    .name = "springs",
    .about = "Chains and rings of balls on springs, damped or not, that hit walls and each other",
    .needs = {Feature::springs},
    .deal = deal_springs};

}  // namespace carom
