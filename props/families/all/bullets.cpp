#include <carom/props/families/dealer.hpp>

namespace carom {
namespace {

void deal_bullets(Dealer& dealer) {
    Random& random = dealer.random;

    dealer.room({500, 300});
    if (random.chance(0.5)) dealer.obstacle();
    if (random.chance(0.3)) dealer.pocket({random.point_in(dealer.floor()), 26});
    dealer.any_restitutions();
    dealer.any_kinds();
    dealer.scatter(random.integer(1, 5));
    if (dealer.scene().balls.empty()) return;
    const double speed = random.spread(2, 1000) * dealer.top_speed();
    const Vec2 target = dealer.scene().balls.back().position + dealer.ball(0).radius * random.unit_vector();
    dealer.ball(0).velocity = speed * direction(target - dealer.ball(0).position);
    dealer.last(std::clamp(8000 / speed, 0.02, 0.5));
}

}  // namespace

extern const Family bullets_family{
    .name = "bullets",
    .about = "Shots at up to a thousand times the top speed, at balls, walls and pockets",
    .beyond_stepping = true,
    .fits_any_table = true,
    .deal = deal_bullets};

}  // namespace carom
