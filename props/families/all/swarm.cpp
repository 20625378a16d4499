#include <carom/props/families/dealer.hpp>

namespace carom {
namespace {

void add_swarm_balls(Dealer& dealer) {
    Random& random = dealer.random;
    const bool touching = random.chance(0.4);
    const bool overlapping = random.chance(0.15);
    const auto gap = [&] { return overlapping ? random.uniform(-3, 0) : dealer.hair(); };
    for (int i = random.integer(1, 7); i > 0; --i) {
        if (!touching || random.chance(0.3)) {
            dealer.scatter();
        } else if (dealer.scene().balls.empty() || random.chance(0.3)) {
            dealer.by_a_wall(gap());
        } else {
            const Vec2 towards = dealer.telling_direction();
            dealer.beside(ball_count(dealer.scene()) - 1, towards, gap());
        }
    }
}

void deal_swarm(Dealer& dealer) {
    Random& random = dealer.random;

    const auto on = [&] { return random.chance(0.35); };
    dealer.room(random.point_in({{120, 120}, {400, 300}}));
    for (int i = 0; i < 3; ++i) {
        if (on()) dealer.obstacle();
    }
    if (on()) dealer.pocket({random.point_in(dealer.floor()), random.uniform(20, 40)});
    dealer.any_restitutions();
    const double drag = on() ? random.spread(0.1, 8) : 0;
    const double deceleration = on() ? random.spread(20, 800) : 0;
    dealer.friction({drag, deceleration, on() ? random.spread(0.5, 20) : 0});
    if (on()) dealer.gravity(600 * dealer.telling_direction());
    dealer.any_kinds();
    add_swarm_balls(dealer);
    const Index balls = ball_count(dealer.scene());
    if (balls == 0) return;
    if (on()) dealer.thrust(balls - 1, 600 * dealer.telling_direction());
    if (on()) dealer.spring(0, Index(random.integer(0, int(balls) - 1)));
    if (!on()) {
        const Vec2 towards = dealer.telling_direction();
        dealer.launch(0, (has_forces(dealer.scene()) ? 0.6 : 1) * dealer.shot_speed() * towards);
    }
    if (on()) dealer.stir(0.3, 0.5);
    if (on()) {
        if (dealer.builds() && !dealer.scene().pockets.empty()) dealer.scene().home = dealer.ball(0).position;
        dealer.scene().shots.push_back(
            {0, 0.5 * dealer.top_speed() * random.unit_vector(), random.uniform(0, 0.6)});
    }
    dealer.last(0.8);
}

}  // namespace

extern const Family swarm_family{.name = "swarm",
                                 .about = "Each seed turns a random subset of all features on",
                                 .fits_any_table = true,
                                 .deal = deal_swarm};

}  // namespace carom
