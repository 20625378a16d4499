#include <carom/props/families/dealer.hpp>

namespace carom {
namespace {

void deal_elastic(Dealer& dealer) {
    Random& random = dealer.random;

    dealer.room(random.point_in({{150, 150}, {300, 300}}));
    if (random.chance(0.5)) dealer.obstacle();
    if (random.chance(0.25)) dealer.gravity({0, -300});
    dealer.kinds({10, random.pick({10.0, 24.0}), random.pick({1.0, 3.0})});
    dealer.scatter(random.integer(1, 5));
    dealer.stir(0.5);
    dealer.last(dealer.continuous() ? 20 : 3);
}

}  // namespace

extern const Family elastic_family{
    .name = "elastic", .about = "A few balls that lose no energy, for a long time", .deal = deal_elastic};

}  // namespace carom
