#include <carom/props/families/dealer.hpp>
#include <carom/props/model/validity.hpp>

namespace carom {
namespace {

/// Zero, or with this chance a number from any order of magnitude in the range.
double maybe(Random& random, double chance, double low, double high) {
    return random.chance(chance) ? random.spread(low, high) : 0;
}

/// Some balls touch each other or a wall, since constants do their worst in lasting contact.
void add_extreme_balls(Dealer& dealer, double radius) {
    Random& random = dealer.random;
    const double touching = random.uniform();
    const double mass = dealer.can(Feature::masses) ? random.spread(1e-3, 1e3) : 1;
    for (int i = random.integer(1, 8); i > 0; --i) {
        const double gap = maybe(random, 0.5, 1e-12, 1) * radius;
        if (!random.chance(touching)) {
            dealer.scatter();
        } else if (dealer.scene().balls.empty() || random.chance(0.2)) {
            dealer.by_a_wall(gap);
        } else {
            const Vec2 towards = dealer.telling_direction();
            dealer.beside(ball_count(dealer.scene()) - 1, towards, gap);
        }
    }
    for (Ball& ball : dealer.scene().balls) ball.mass *= mass;
}

/// Returns the fastest rate, per second, at which one of them swings or damps.
double add_extreme_springs(Dealer& dealer, double fastest) {
    Random& random = dealer.random;
    Scene& scene = dealer.scene();
    const int last = int(scene.balls.size()) - 1;
    double rate = 0;
    for (int i = dealer.can(Feature::springs) && random.chance(0.3) ? random.integer(1, 5) : 0; i > 0; --i) {
        const auto a = Index(random.integer(0, last));
        const auto b = Index(random.integer(0, last));
        if (a == b) continue;
        const double mass = std::min(dealer.ball(a).mass, dealer.ball(b).mass);
        const double distance = length(dealer.ball(a).position - dealer.ball(b).position);
        const double swing = random.spread(1e-4, 1) * fastest;
        const double decay = maybe(random, 0.5, 1e-4, 1) * fastest;
        const double rest = random.pick({0.0, 1.0, random.spread(0.1, 3)}) * distance;
        scene.springs.push_back({a, b, rest, std::min(mass * square(swing), max_magnitude),
                                 std::min(mass * decay, max_magnitude)});
        rate = std::max({rate, swing, decay});
    }
    return rate;
}

void deal_extremes(Dealer& dealer) {
    Random& random = dealer.random;
    const double step = dealer.step(random.spread(1e-4, 0.5));
    const double radius = random.spread(0.03, 300);
    const double smallest = radius / (1 + maybe(random, 0.6, 0.1, 100));
    const Vec2 room = radius * Vec2{2 + random.spread(0.01, 60), 2 + random.spread(0.01, 60)};
    dealer.room(room, radius);
    if (random.chance(0.3)) {
        dealer.bar({random.point_in(dealer.floor()), random.point_in(dealer.floor()),
                    maybe(random, 0.5, 0.01, 1) * radius});
    }
    if (random.chance(0.1)) dealer.pocket({random.point_in(dealer.floor()), random.spread(0.1, 2) * radius});
    dealer.any_restitutions();
    dealer.kinds({smallest, radius, 1 + maybe(random, 0.6, 0.1, 1e8)});
    add_extreme_balls(dealer, smallest);
    if (dealer.scene().balls.empty()) {
        dealer.scene().bars.clear();
        dealer.scene().pockets.clear();
        dealer.place({0.5 * room, radius});
    }

    // Rates are drawn in steps and forces in radii, up to what the engine can follow.
    const double fastest = (dealer.is_exact() ? most_exact_rate : most_stepped_rate) / step;
    const double strongest =
        (dealer.is_exact() ? most_exact_pull : most_stepped_pull) * smallest / square(step);
    const double share = random.spread(1e-4, 1);
    const double speed = share * dealer.top_speed();
    const double drag = maybe(random, 0.5, 1e-4, 1) * fastest;
    dealer.friction({drag, maybe(random, 0.25, 1e-6, 1) * strongest, maybe(random, 0.4, 1e-6, 1) * speed});
    const double gravity = maybe(random, 0.4, 1e-6, 1) * strongest;
    dealer.gravity(gravity * dealer.telling_direction());
    const double thrust = maybe(random, 0.2, 1e-6, 1) * strongest;
    dealer.thrust(ball_count(dealer.scene()) - 1, thrust * dealer.telling_direction());
    const double rate = std::max(drag, add_extreme_springs(dealer, fastest));
    dealer.launch(0, speed * dealer.telling_direction());
    dealer.stir(share, 0.3);

    // Long enough for everything to act many times over, and no longer.
    dealer.last(std::min({random.spread(2, 100) * step, 300 * radius / speed, 100 / rate}));
}

}  // namespace

extern const Family extremes_family{
    .name = "extremes",
    .about = "The step, drag, forces, stiffness, sizes and masses, each over orders of magnitude",
    .needs = {Feature::continuous},
    .deal = deal_extremes};

}  // namespace carom
