#include <carom/props/families/dealer.hpp>

namespace carom {
namespace {

/// Tables and buffers are often a power of two long.
int any_count(Dealer& dealer) {
    const int doublings = dealer.seed() % 32 == 1  ? 10
                          : dealer.seed() % 8 == 1 ? dealer.random.integer(7, 8)
                                                   : dealer.random.integer(4, 6);
    return (1 << doublings) + dealer.random.integer(1, 1 << (doublings - 3));
}

void deal_crowds(Dealer& dealer) {
    Random& random = dealer.random;

    const int count = any_count(dealer);
    const int across = int(std::ceil(std::sqrt(count)));
    // Each cell holds a pair of balls, or a ball and a wall, that meet within a few frames.
    const bool pegs = random.chance(0.3);
    const double cell = pegs ? 70 : random.pick({50.0, 80.0});
    dealer.room(cell * across * Vec2{1, 1});
    dealer.any_restitutions();
    dealer.kinds({10, 12, random.pick({1.0, 2.0})});
    const double speed = 0.4 * dealer.top_speed();
    for (int i = 0; i < (pegs ? count : (count + 1) / 2); ++i) {
        const Vec2 middle = cell * Vec2{0.5 + i % across, 0.5 + std::floor(i / double(across))};
        const Vec2 side = pegs ? Vec2{random.sign(), 0} : dealer.telling_direction();
        const double gap = std::min(1.0, random.uniform(0, 3) * speed * dealer.frame());
        if (pegs && dealer.can(Feature::bars) && count % 2 == 0) {
            dealer.bar({middle - Vec2{0, 3}, middle + Vec2{0, 3}, 15});
        } else if (pegs) {
            dealer.box(grown({middle, middle}, 15));
        }
        for (const double sign : {1, -1}) {
            // Of many walls, the last ones matter most.
            if (pegs && (sign < 0 || i < count - 8)) continue;
            Ball ball = dealer.kind();
            ball.position = middle + sign * ((pegs ? 15 : 0) + ball.radius + gap) * side;
            ball.velocity = -sign * random.uniform(0.5, 1) * speed * side;
            dealer.place(ball);
        }
    }
    dealer.last(std::max(6.0, 1000.0 / count) * dealer.frame());
}

}  // namespace

extern const Family crowds_family{.name = "crowds",
                                  .about = "Up to a thousand balls or walls, many of them hit at once",
                                  .for_frames = true,
                                  .deal = deal_crowds};

}  // namespace carom
