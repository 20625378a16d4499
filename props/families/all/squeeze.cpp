#include <carom/props/families/dealer.hpp>

namespace carom {
namespace {

void deal_squeeze(Dealer& dealer) {
    Random& random = dealer.random;

    dealer.room({400, 200});
    dealer.any_restitutions();
    dealer.kinds({10, 20});
    const double gap = random.pick({dealer.hair(), random.uniform(0, 20)});
    const auto wall = dealer.by_a_wall(gap);
    if (!wall) return;
    const Vec2 towards =
        random.chance(0.6) ? wall->normal : rotated(wall->normal, direction({1, random.uniform(-0.1, 0.1)}));
    if (const auto heavy = dealer.beside(0, towards, random.uniform(0, 40))) {
        if (dealer.can(Feature::masses)) {
            dealer.ball(*heavy).mass = dealer.continuous() ? random.spread(4, 1e4) : 4;
        }
        dealer.launch(*heavy, -dealer.shot_speed() * towards);
        if (random.chance(0.1)) dealer.thrust(*heavy, -500 * towards);
    }
    dealer.last(0.5);
}

}  // namespace

extern const Family squeeze_family{.name = "squeeze",
                                   .about = "A heavy ball presses a light one against a wall",
                                   .beyond_stepping = true,
                                   .fits_any_table = true,
                                   .deal = deal_squeeze};

}  // namespace carom
