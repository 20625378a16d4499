#include <carom/core/scene/wall.hpp>
#include <carom/props/families/dealer.hpp>

namespace carom {
namespace {

/// A corner of a box or an end of a bar, or the middle between two of them, where a gap may be.
Vec2 any_corner(Dealer& dealer) {
    const Scene& scene = dealer.scene();
    Random& random = dealer.random;
    if (wall_count(scene) == 0) return random.point_in(dealer.floor());
    const auto pick = [&] {
        const Shape shape = wall_of(scene, Index(random.integer(0, int(wall_count(scene)) - 1))).shape;
        if (!shape.rectangle) return random.pick({shape.from, shape.to});
        return Vec2{random.pick({shape.from.x, shape.to.x}), random.pick({shape.from.y, shape.to.y})};
    };
    const Vec2 first = pick();
    Vec2 nearest = first;
    for (int tries = random.chance(0.3) ? 8 : 0; tries > 0; --tries) {
        const Vec2 other = pick();
        if (other != first && (nearest == first || length(other - first) < length(nearest - first))) {
            nearest = other;
        }
    }
    return 0.5 * (first + nearest);
}

void deal_corners(Dealer& dealer) {
    Random& random = dealer.random;

    dealer.room({300, 300});
    const Vec2 joint = random.point_in({{100, 100}, {200, 200}});
    const double radius = dealer.continuous() ? random.pick({0.0, 8.0}) : 10;
    if (dealer.can(Feature::bars) && random.chance(0.5)) {
        for (int arm = 0; arm < 2; ++arm) {
            dealer.bar({joint, joint + 70 * dealer.telling_direction(), radius});
        }
    } else if (random.chance(0.6)) {
        // Two jaws, about a ball apart.
        const double gap = random.pick({24 + dealer.hair(), random.uniform(16, 40)});
        dealer.box({joint - Vec2{50, 0}, joint + Vec2{0, 40}});
        dealer.box({joint + Vec2{gap, 0}, joint + Vec2{gap + 50, 40}});
    }
    dealer.any_restitutions();
    dealer.kinds({12, 12, random.pick({1.0, 4.0})});
    for (int i = random.integer(1, 2); i > 0; --i) {
        const Vec2 target = any_corner(dealer);
        Ball ball = dealer.kind();
        const Vec2 back = dealer.telling_direction();
        ball.position = target + random.uniform(30, 120) * back;
        auto index = dealer.builds() ? dealer.place(ball) : std::nullopt;
        if (!index) index = dealer.scatter();
        if (!index) continue;
        const double miss = random.chance(0.5) ? 0 : ball.radius * random.uniform(0, 2);
        const Vec2 aim = target + miss * random.unit_vector();
        dealer.launch(*index, dealer.shot_speed() * direction(aim - dealer.ball(*index).position));
    }
    dealer.last(dealer.builds() ? 0.5 : 1.5);
}

}  // namespace

extern const Family corners_family{.name = "corners",
                                   .about = "Shots along exact diagonals, and at jaws, bar ends and joints",
                                   .fits_any_table = true,
                                   .deal = deal_corners};

}  // namespace carom
