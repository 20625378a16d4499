#include <carom/core/scene/transform.hpp>
#include <carom/props/families/busy_stage.hpp>

namespace carom {
namespace {

/// In the open, where no light ball can be squeezed.
void deal_giant(Dealer& dealer) {
    Random& random = dealer.random;
    const double radius = random.spread(40, 600);
    const double dwarf = random.uniform(10, 14);
    const double giant_mass = dealer.can(Feature::masses) ? random.spread(1, 1e4) : 1;
    dealer.set_floor(grown({}, 2 * radius + 200));
    dealer.any_restitutions();
    dealer.place({random.point_in(grown({}, 100)), radius, {}, giant_mass});
    // They arrive together, or one after another.
    const double gaps = random.pick({0.0, 20.0});
    const double speed = 0.4 * dealer.shot_speed();
    for (int i = random.integer(1, 20); i > 0; --i) {
        const Vec2 side = random.unit_vector();
        const double distance = radius + dwarf + 3 + random.uniform(0, gaps);
        dealer.place({dealer.ball(0).position + distance * side, dwarf, -speed * side});
    }
    if (random.chance(0.5) && ball_count(dealer.scene()) > 1) {
        std::swap(dealer.scene().balls.front(), dealer.scene().balls.back());
    }
    dealer.last(std::min(30 / speed, 40 * dealer.frame()));
}

/// A ball that moves less than half its radius in a frame meets a wall of any thickness.
void deal_hairline(Dealer& dealer) {
    Random& random = dealer.random;
    const double half_width = random.pick({0.0, random.spread(0.01, 5)});
    const double half_length = random.uniform(5, 60);
    const Vec2 along = half_length * dealer.telling_direction();
    dealer.set_floor(grown({}, 200));
    dealer.any_restitutions();
    const bool bar = dealer.can(Feature::bars) && random.chance(0.7);
    const Vec2 half = bar ? along : Vec2{length(along), std::max(half_width, 0.5)};
    bar ? dealer.bar({-half, half, half_width}) : dealer.box({-half, half});
    const Vec2 side = random.sign() * perpendicular(direction(bar ? half : Vec2{1, 0}));
    const double speed = std::min(dealer.shot_speed(), 5 / dealer.frame());
    const Vec2 start = 25 * side + random.uniform(-0.8, 0.8) * length(along) * perpendicular(side);
    dealer.place({start, 12, -speed * direction(side + random.uniform(-0.5, 0.5) * perpendicular(side))});
    dealer.last(std::min(60 / speed, 100 * dealer.frame()));
}

void deal_sizes(Dealer& dealer) {
    Random& random = dealer.random;

    if (random.chance(0.2)) return deal_hairline(dealer);
    if (dealer.can(Feature::radii) && random.chance(0.4)) return deal_giant(dealer);
    const double scale = random.spread(0.25, 30);
    lay_busy_table(dealer, std::min(1.0, 1 / scale));
    dealer.finish();
    Scene& scene = dealer.scene() = transformed(std::move(dealer.scene()), {.scale = scale});
    // The larger the table, the longer a ball takes to reach anything.
    scene.duration *= std::clamp(scale, 1.0, 3.0);
    const double mass = dealer.can(Feature::masses) ? random.spread(1e-4, 1e4) : 1;
    for (Ball& ball : scene.balls) ball.mass *= mass;
    for (Spring& spring : scene.springs) {
        spring.stiffness *= mass;
        spring.damping *= mass;
    }
}

}  // namespace

extern const Family sizes_family{
    .name = "sizes",
    .about = "Tiny and huge balls and masses, hairline walls, and a giant ringed by dwarfs",
    .for_frames = true,
    .deal = deal_sizes};

}  // namespace carom
