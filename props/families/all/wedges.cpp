#include <carom/props/families/dealer.hpp>

namespace carom {
namespace {

void deal_wedges(Dealer& dealer) {
    Random& random = dealer.random;

    dealer.room({500, 260});
    dealer.any_restitutions();
    dealer.kinds({10, 14, random.pick({1.0, 4.0})});
    const double slope = random.spread(dealer.continuous() ? 0.003 : 0.2, 1);
    const Vec2 mouth{250, 130};
    const double half_gap = 15;
    if (dealer.can(Feature::bars) && random.chance(0.8)) {
        const double depth = std::min(200.0, half_gap / slope);
        for (const double side : {1, -1}) {
            const Vec2 from = mouth + Vec2{0, side * (half_gap + 15)};
            dealer.bar({from, from + depth * Vec2{1, -side * slope}, 15});
        }
    } else {
        const double narrow = random.uniform(6, 14);
        dealer.box({mouth + Vec2{0, narrow}, {400, 260}});
        dealer.box({{250, 0}, mouth + Vec2{150, -narrow}});
    }
    if (random.chance(0.3)) dealer.gravity({600, 0});
    Vec2 position = mouth;
    for (int i = random.integer(1, 3); i > 0; --i) {
        Ball ball = dealer.kind();
        position.x -= random.uniform(35, 60);
        ball.position = position + Vec2{0, random.chance(0.5) ? 0 : random.uniform(-4, 4)};
        if (const auto index = dealer.place(ball)) {
            dealer.launch(*index, {(i == 1 ? 1 : 0.5) * dealer.shot_speed(), 0});
        }
    }
    dealer.last(0.6);
}

}  // namespace

extern const Family wedges_family{
    .name = "wedges", .about = "Balls shot or dropped into a narrowing gap", .deal = deal_wedges};

}  // namespace carom
