#include <carom/props/families/dealer.hpp>

namespace carom {
namespace {

void deal_taps(Dealer& dealer) {
    Random& random = dealer.random;

    dealer.room({400, 300});
    dealer.restitutions({random.uniform(0.5, 1), random.uniform(0.8, 1)});
    dealer.any_kinds();
    const Physics& physics = dealer.scene().physics;
    const double radius = dealer.kind().radius;
    const double gap = random.uniform(0.06, 0.12) * radius;
    const double enough =
        1.5 * physics.stop_speed + 4 * gap * physics.drag + std::sqrt(8 * gap * physics.deceleration);
    // Some engines take a ball that is slow enough for one at rest, and let it creep into things.
    const double crawl = random.chance(0.1) ? 0.15 : 1;
    const double speed = std::max(enough, crawl * random.spread(1e-3, 2e-3) * radius / dealer.frame());
    if (const auto wall = dealer.by_a_wall(gap)) {
        dealer.beside(0, wall->normal, gap);
        dealer.launch(0, -speed * wall->normal);
    }
    dealer.last(5 * gap / speed);
}

}  // namespace

extern const Family taps_family{
    .name = "taps",
    .about = "A ball that creeps into a wall and back into a ball, which shows how large it really is",
    .fits_any_table = true,
    .for_frames = true,
    .deal = deal_taps};

}  // namespace carom
