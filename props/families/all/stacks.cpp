#include <carom/props/families/dealer.hpp>

namespace carom {
namespace {

void deal_stacks(Dealer& dealer) {
    Random& random = dealer.random;

    dealer.room({300, 300});
    dealer.restitutions({random.pick({0.0, 0.3}), random.pick({0.0, 0.3})});
    dealer.gravity({0, -1000});
    dealer.kinds({12, 12, random.pick({1.0, 2.0})});
    Ball lowest = dealer.kind();
    lowest.position = {150, lowest.radius};
    auto top = dealer.place(lowest);
    for (int i = random.integer(1, 2); i > 0 && top; --i) top = dealer.beside(*top, {0, 1}, 0);
    // Engines commonly put a ball to sleep after half a second.
    const double settled = dealer.seed() % 8 == 1 ? 1.3 : dealer.seed() % 2 == 1 ? 0.6 : 0.1;
    auto struck = (random.chance(0.7) ? 0 : ball_count(dealer.scene()) - 1);
    const double side = random.sign();
    if (random.chance(0.4)) struck = dealer.beside(0, {-side, 0}, 4).value_or(struck);
    dealer.scene().shots.push_back({struck, {side * 0.5 * dealer.shot_speed(), 0}, settled});
    dealer.last(settled + 40 * dealer.frame());
}

}  // namespace

extern const Family stacks_family{
    .name = "stacks",
    .about = "A stack that has settled under gravity, and is then knocked or loses its support",
    .needs = {Feature::gravity},
    .for_frames = true,
    .deal = deal_stacks};

}  // namespace carom
