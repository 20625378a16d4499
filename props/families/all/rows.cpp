#include <carom/props/families/dealer.hpp>

namespace carom {
namespace {

void deal_rows(Dealer& dealer) {
    Random& random = dealer.random;

    const int count = random.integer(2, 6);
    const bool jammed = dealer.builds() && dealer.continuous() && random.chance(0.25);
    dealer.any_restitutions();
    if (random.chance(0.2)) dealer.friction({1, random.pick({0.0, 300.0}), 4});
    dealer.kinds({12, 12, random.pick({1.0, 1.0, 10.0})});
    Vec2 along{1, 0};
    std::optional<Index> last;
    if (jammed) {
        dealer.room({24.0 * count + std::abs(dealer.hair()), random.pick({24.0, 200.0})});
        if (random.chance(0.2)) dealer.gravity(500 * dealer.telling_direction());
        Ball first = dealer.kind();
        first.position = {12, centre(dealer.floor()).y};
        last = dealer.place(first);
    } else {
        dealer.room({400, 400});
        along = dealer.telling_direction();
        last = dealer.scatter();
    }
    if (!last) return;
    dealer.launch(0, dealer.shot_speed() * along);
    for (int i = 1; i < count && last; ++i) {
        const bool run_up = i == 1 && !jammed;
        last = dealer.beside(*last, along, jammed ? 0 : run_up ? random.uniform(0, 30) : dealer.hair());
    }
    dealer.last(jammed ? 0.1 : 0.5);
}

}  // namespace

extern const Family rows_family{
    .name = "rows",
    .about = "Touching balls on an exact line, hit from the end; some are jammed between two walls",
    .fits_any_table = true,
    .deal = deal_rows};

}  // namespace carom
