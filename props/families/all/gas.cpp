#include <carom/props/families/dealer.hpp>

namespace carom {
namespace {

void deal_gas(Dealer& dealer) {
    Random& random = dealer.random;

    dealer.room(random.point_in({{200, 200}, {320, 320}}));
    dealer.restitutions({random.pick({1.0, 1.0, 0.9, 0.5, 0.1}), 1});
    dealer.kinds({10, random.pick({10.0, 16.0}), random.pick({1.0, 2.0})});
    dealer.scatter(random.integer(12, dealer.continuous() ? 60 : 24));
    dealer.stir(0.5);
    dealer.last(dealer.continuous() ? 1 : 0.4);
}

}  // namespace

extern const Family gas_family{.name = "gas",
                               .about = "Many balls all moving, elastic or cooling",
                               .fits_any_table = true,
                               .deal = deal_gas};

}  // namespace carom
