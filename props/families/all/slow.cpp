#include <carom/props/families/dealer.hpp>

namespace carom {
namespace {

void deal_slow(Dealer& dealer) {
    Random& random = dealer.random;

    dealer.room({400, 300});
    dealer.any_restitutions();
    const bool stops = random.chance(0.3);
    if (stops) dealer.friction({random.uniform(2, 6), 0, random.spread(0.1, 8)});
    dealer.any_kinds();
    const double closing = random.spread(1e-5, 0.1) * dealer.top_speed();
    const double gap = closing * random.uniform(0, 0.2);
    if (random.chance(0.6)) {
        const auto wall = dealer.by_a_wall(gap);
        const double along = random.chance(0.3) ? 0 : random.spread(1e-3, 0.5) * dealer.top_speed();
        if (wall) {
            dealer.launch(0, random.sign() * along * perpendicular(wall->normal) - closing * wall->normal);
        }
    } else if (const auto first = dealer.scatter()) {
        const Vec2 towards = dealer.telling_direction();
        dealer.beside(*first, towards, gap);
        dealer.launch(*first, closing * rotated(towards, direction({1, random.uniform(-1, 1)})));
    }
    dealer.scatter(random.integer(0, 1));
    dealer.last(0.5);
    const Physics& physics = dealer.scene().physics;
    if (physics.drag * physics.stop_speed > 0 && !has_forces(dealer.scene()) &&
        !dealer.scene().balls.empty()) {
        const double rest = random.spread(10, 1e5);
        dealer.scene().shots.push_back({0, closing * random.unit_vector(), rest});
        // An engine that never stops would otherwise be stepped all that time.
        if (!dealer.continuous()) dealer.scene().shots.back().time = 5;
        dealer.last(*dealer.scene().shots.back().time + 0.3);
    }
}

}  // namespace

extern const Family slow_family{
    .name = "slow",
    .about = "Speeds over many orders of magnitude, shallow shots along a rail, and long rests",
    .fits_any_table = true,
    .deal = deal_slow};

}  // namespace carom
