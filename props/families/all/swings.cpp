#include <carom/props/families/dealer.hpp>

namespace carom {
namespace {

void deal_swings(Dealer& dealer) {
    Random& random = dealer.random;

    dealer.room({300, 300});
    dealer.any_restitutions();
    const Vec2 arm = 50 * dealer.telling_direction();
    const Vec2 whirl = random.pick({0.0, 0.02}) * dealer.top_speed() * perpendicular(direction(arm));
    const auto a = dealer.place({Vec2{150, 150} + arm, 12, whirl});
    const auto b = dealer.place({Vec2{150, 150} - arm, 12, -whirl});
    if (a && b) dealer.spring(*a, *b);
    for (Spring& spring : dealer.scene().springs) spring.damping = 0;
    dealer.last((dealer.seed() % 16 == 3 ? 2000 : 40) * dealer.frame());
}

}  // namespace

extern const Family swings_family{.name = "swings",
                                  .about = "Two balls that swing on an undamped spring, many times over",
                                  .needs = {Feature::springs},
                                  .for_frames = true,
                                  .deal = deal_swings};

}  // namespace carom
