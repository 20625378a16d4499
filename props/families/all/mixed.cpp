#include <carom/props/families/dealer.hpp>

namespace carom {
namespace {

void deal_mixed(Dealer& dealer) {
    Random& random = dealer.random;

    dealer.room(random.point_in({{300, 200}, {600, 400}}));
    for (int i = random.integer(0, 3); i > 0; --i) dealer.obstacle();
    dealer.any_restitutions();
    if (random.chance(0.5)) dealer.friction({random.uniform(0.5, 4), 0, 4});
    dealer.kinds({3, 40, random.pick({1.0, 4.0, 1000.0})});
    dealer.scatter(random.integer(2, 7));
    if (dealer.scene().balls.empty()) return;
    const double speed = dealer.shot_speed();
    dealer.launch(0, speed * random.unit_vector());
    dealer.stir(0.4, 0.5);
    if (random.chance(0.3)) {
        const Vec2 velocity = 0.5 * dealer.top_speed() * random.unit_vector();
        dealer.scene().shots.push_back({ball_count(dealer.scene()) - 1, velocity, random.uniform(0.3, 0.8)});
    }
    dealer.last(1);
}

}  // namespace

extern const Family mixed_family{
    .name = "mixed",
    .about = "Unlike balls among boxes and bars, several moving, and a second shot",
    .fits_any_table = true,
    .deal = deal_mixed};

}  // namespace carom
