#include <carom/props/families/dealer.hpp>

namespace carom {
namespace {

void deal_grazes(Dealer& dealer) {
    Random& random = dealer.random;

    dealer.room({400, 300});
    dealer.box({{170, 120}, {230, 180}});
    dealer.any_restitutions();
    if (random.chance(0.2)) dealer.friction({1, random.pick({0.0, 200.0}), 4});
    dealer.any_kinds();
    const auto shooter = dealer.scatter();
    if (!shooter) return;
    Vec2 centre_of_target = random.pick({Vec2{170, 120}, Vec2{230, 180}, Vec2{170, 180}});
    double reach = dealer.ball(*shooter).radius;
    if (!dealer.builds() || random.chance(0.7)) {
        const Vec2 towards = dealer.telling_direction();
        if (const auto target = dealer.beside(*shooter, towards, random.uniform(1, 80))) {
            centre_of_target = dealer.ball(*target).position;
            reach += dealer.ball(*target).radius;
        }
    }
    const double miss = reach + (random.chance(0.6) ? dealer.hair() : -random.spread(1e-9, reach));
    const Vec2 offset = centre_of_target - dealer.ball(*shooter).position;
    const Vec2 tangent =
        direction({std::sqrt(std::max(0.0, length_squared(offset) - square(miss))), random.sign() * miss});
    dealer.launch(*shooter, dealer.shot_speed() * rotated(direction(offset), tangent));
    dealer.last(0.5);
}

}  // namespace

extern const Family grazes_family{
    .name = "grazes",
    .about = "Paths that pass a ball or a corner by a hair, on either side of touching",
    .fits_any_table = true,
    .deal = deal_grazes};

}  // namespace carom
