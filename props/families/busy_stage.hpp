#pragma once

#include <carom/props/families/dealer.hpp>

namespace carom {

/// A small room in which a few balls soon hit each other and the walls, at up to `pace` times the top speed.
/// Families move it to other sizes, places and steps.
inline void lay_busy_table(Dealer& dealer, double pace = 1) {
    Random& random = dealer.random;
    dealer.room(random.point_in({{120, 120}, {220, 220}}));
    if (random.chance(0.3)) dealer.obstacle();
    if (random.chance(0.2)) dealer.pocket({random.point_in(dealer.floor()), 20});
    dealer.any_restitutions();
    if (random.chance(0.5)) {
        dealer.friction({pace * random.uniform(0.5, 4), square(pace) * random.pick({0.0, 200.0}), pace * 4});
    }
    if (random.chance(0.25)) dealer.gravity(square(pace) * 600 * dealer.telling_direction());
    dealer.kinds({10, 20, random.pick({1.0, 4.0})});
    if (const auto first = dealer.scatter()) {
        const Vec2 towards = dealer.telling_direction();
        dealer.beside(*first, towards, random.uniform(0, 20));
        const Vec2 aside = random.uniform(-0.4, 0.4) * perpendicular(towards);
        dealer.launch(*first, 0.8 * pace * dealer.shot_speed() * direction(towards + aside));
    }
    dealer.scatter(random.integer(0, 2));
    if (ball_count(dealer.scene()) > 1 && random.chance(0.15) && pace == 1) dealer.spring(0, 1);
    dealer.stir(0.3 * pace, 0.5);
    dealer.last(72 * dealer.frame());
}

}  // namespace carom
