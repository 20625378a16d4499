#include <carom/props/families/dealer.hpp>

namespace carom {
namespace {

void deal_seams(Dealer& dealer) {
    Random& random = dealer.random;

    dealer.room({400, 300});
    const Vec2 seam{random.uniform(150, 250), 100};
    const bool bars = dealer.can(Feature::bars) && random.chance(0.3);
    const double side = random.sign();
    for (const double way : {side, -side}) {
        bars ? dealer.bar({seam - Vec2{0, 20}, seam + Vec2{110 * way, -20}, 20})
             : dealer.box(box_around(seam, seam + Vec2{110 * way, -40}));
    }
    dealer.any_restitutions();
    dealer.any_kinds();
    Ball ball = dealer.kind();
    const bool sliding = random.chance(0.25);
    if (sliding && random.chance(0.5)) dealer.gravity({0, -600});
    const Vec2 contact =
        seam + Vec2{random.chance(0.2) ? dealer.hair() : random.uniform(-1, 1) * ball.radius, ball.radius};
    const Vec2 back = sliding ? Vec2{side, 0} : direction({random.uniform(-2, 2), 1});
    ball.position = contact + random.uniform(20, 60) * back;
    if (const auto index = dealer.place(ball)) dealer.launch(*index, -dealer.shot_speed() * back);
    dealer.last(0.3);
}

}  // namespace

extern const Family seams_family{
    .name = "seams",
    .about = "Bounces and slides where two boxes or two bars join into one flat wall",
    .deal = deal_seams};

}  // namespace carom
