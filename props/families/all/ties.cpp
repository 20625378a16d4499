#include <carom/props/families/dealer.hpp>

namespace carom {
namespace {

void deal_ties(Dealer& dealer) {
    Random& random = dealer.random;

    dealer.room({128, 128});
    if (random.chance(0.3)) dealer.box({{48, 48}, {80, 80}});
    dealer.restitutions({random.pick({1.0, 0.5, 0.0}), random.pick({1.0, 0.5})});
    const double radius = random.pick({10, 16});
    // A power of two of units a frame, so that balls touch exactly as a frame ends.
    const double speed =
        std::ldexp(1, std::ilogb(std::min(dealer.top_speed() * dealer.frame() / 2, 2.0))) / dealer.frame();
    for (int i = random.integer(1, 4); i > 0; --i) {
        const Vec2 place{16.0 * random.integer(1, 7), 16.0 * random.integer(1, 7)};
        const Vec2 heading{double(random.integer(-1, 1)), double(random.integer(-1, 1))};
        dealer.place({place, radius, speed * heading});
    }
    std::vector<Ball>& balls = dealer.scene().balls;
    if (dealer.takes_overlaps() && !balls.empty() && balls.size() < dealer.most_balls() &&
        random.chance(0.25)) {
        // Away from the walls, into which a push as long as their width would send them.
        const Vec2 velocity = balls.front().velocity;
        dealer.scene().boxes.resize(4);
        balls.assign(2, {{64, 64}, radius, velocity});
        if (random.chance(0.5)) balls.back().velocity = {};
    }
    dealer.last(64 * dealer.frame());
}

}  // namespace

extern const Family ties_family{
    .name = "ties",
    .about = "Whole numbers throughout: equal centres, exact diagonals, and hits at the very end of a frame",
    .for_frames = true,
    .deal = deal_ties};

}  // namespace carom
