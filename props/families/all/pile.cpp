#include <carom/props/families/dealer.hpp>

namespace carom {
namespace {

void deal_pile(Dealer& dealer) {
    Random& random = dealer.random;

    const bool column = random.chance(0.3);
    dealer.room({column ? random.uniform(25, 30) : random.uniform(70, 140), 300});
    dealer.restitutions({random.pick({0.0, 0.2, 0.5, 0.8}), random.pick({0.0, 0.5, 1.0})});
    dealer.gravity({0, -1000});
    dealer.kinds({10, column ? 10.0 : 14.0, random.pick({1.0, 4.0})});
    if (column) {
        Ball lowest = dealer.kind();
        // The lightest carries the rest.
        lowest.mass = 1;
        lowest.position = {centre(dealer.floor()).x, lowest.radius};
        auto top = dealer.place(lowest);
        const double gap = random.pick({0.0, 1.0});
        for (int i = random.integer(2, 6); i > 0 && top; --i) top = dealer.beside(*top, {0, 1}, gap);
    } else {
        dealer.set_floor({{0, 0}, {dealer.floor().max.x, 180}});
        dealer.scatter(random.integer(3, 10));
    }
    dealer.last(1);
}

}  // namespace

extern const Family pile_family{.name = "pile",
                                .about = "Balls that fall into a heap, or stand in a column, under gravity",
                                .needs = {Feature::gravity},
                                .deal = deal_pile};

}  // namespace carom
