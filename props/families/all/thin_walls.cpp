#include <carom/props/families/dealer.hpp>

namespace carom {
namespace {

void deal_thin_walls(Dealer& dealer) {
    Random& random = dealer.random;

    const double thickness = random.spread(0.01, 4);
    dealer.room({400, 300}, thickness);
    for (int i = random.integer(1, 3); i > 0; --i) {
        const Vec2 from = random.point_in(dealer.floor());
        if (dealer.can(Feature::bars) && random.chance(0.5)) {
            dealer.bar({from, from + 150 * dealer.telling_direction(), random.pick({0.0, thickness})});
        } else {
            dealer.box({from, from + random.pick({Vec2{thickness, 150}, Vec2{150, thickness}})});
        }
    }
    dealer.any_restitutions();
    dealer.kinds({0.5, 12});
    for (int i = random.integer(1, 3); i > 0; --i) {
        if (const auto ball = dealer.scatter()) {
            dealer.launch(*ball, dealer.top_speed() * dealer.telling_direction());
        }
    }
    dealer.last(0.6);
}

}  // namespace

extern const Family thin_walls_family{.name = "thin-walls",
                                      .about = "Full-speed shots at walls far thinner than a step of travel",
                                      .beyond_stepping = true,
                                      .deal = deal_thin_walls};

}  // namespace carom
