#include <carom/props/families/dealer.hpp>

namespace carom {
namespace {

void deal_overlaps(Dealer& dealer) {
    Random& random = dealer.random;

    dealer.room({300, 300});
    dealer.any_restitutions();
    dealer.any_kinds();
    const auto depth = [&] {
        const double radius =
            dealer.scene().balls.empty() ? dealer.kind().radius : dealer.scene().balls.back().radius;
        return random.chance(0.3) ? random.spread(1e-13, 1e-3)
                                  : random.uniform(0, dealer.continuous() ? 0.9 : 0.45) * radius;
    };
    random.chance(0.4) ? void(dealer.by_a_wall(-depth())) : void(dealer.scatter());
    for (int i = random.integer(1, 3); i > 0 && !dealer.scene().balls.empty(); --i) {
        const Vec2 towards = dealer.telling_direction();
        dealer.beside(ball_count(dealer.scene()) - 1, towards, -depth());
    }
    dealer.stir(random.spread(0.01, 0.6), 0.7);
    dealer.last(0.3);
}

}  // namespace

extern const Family overlaps_family{
    .name = "overlaps",
    .about = "Balls that start inside each other or a wall, as in a state dumped from a game",
    .fits_any_table = true,
    .deal = deal_overlaps};

}  // namespace carom
