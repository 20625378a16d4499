#include <carom/props/families/dealer.hpp>

namespace carom {
namespace {

void deal_thrust(Dealer& dealer) {
    Random& random = dealer.random;

    dealer.room(random.point_in({{120, 120}, {260, 260}}));
    if (random.chance(0.3)) dealer.obstacle();
    dealer.any_restitutions();
    if (random.chance(0.4)) dealer.friction({random.uniform(0, 3), random.pick({0.0, 0.0, 100.0}), 2});
    dealer.any_kinds();
    const Vec2 towards = dealer.telling_direction();
    if (random.chance(0.5)) {
        // One that lies in the corner already.
        Ball cornered = dealer.kind();
        cornered.position =
            closest_point(grown(dealer.floor(), -cornered.radius), centre(dealer.floor()) + 1e3 * towards);
        dealer.place(cornered);
    }
    for (int i = random.integer(1, 3); i > 0; --i) {
        const auto ball = dealer.scatter();
        const Vec2 way = random.chance(0.7) ? towards : random.unit_vector();
        if (ball) dealer.thrust(*ball, random.uniform(300, 1200) * way);
    }
    dealer.last(1.5);
}

}  // namespace

extern const Family thrust_family{
    .name = "thrust",
    .about = "Balls driven steadily into a wall or a corner, with others in the way",
    .needs = {Feature::acceleration},
    .deal = deal_thrust};

}  // namespace carom
