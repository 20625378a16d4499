#include <carom/props/families/dealer.hpp>

namespace carom {
namespace {

void deal_cloth(Dealer& dealer) {
    Random& random = dealer.random;

    dealer.room({400, 240});
    if (random.chance(0.5)) dealer.pocket({{0, 0}, 26});
    dealer.any_restitutions();
    const double drag = random.chance(0.3) ? random.uniform(0, 2) : 0;
    dealer.friction({drag, random.uniform(0.5, 2) * dealer.top_speed(), random.pick({0.0, 4.0})});
    dealer.any_kinds();
    dealer.scatter(random.integer(2, 7));
    if (dealer.scene().balls.empty()) return;
    for (int i = random.integer(1, 2); i > 0; --i) {
        const Vec2 towards = direction(dealer.scene().balls.back().position - dealer.ball(0).position +
                                       10 * random.unit_vector());
        dealer.scene().shots.push_back({0, dealer.shot_speed() * towards});
    }
}

}  // namespace

extern const Family cloth_family{
    .name = "cloth",
    .about = "Balls that roll to a stop under steady deceleration, with or without drag",
    .needs = {Feature::deceleration},
    .deal = deal_cloth};

}  // namespace carom
