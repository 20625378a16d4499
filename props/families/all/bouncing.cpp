#include <carom/props/families/dealer.hpp>

namespace carom {
namespace {

void deal_bouncing(Dealer& dealer) {
    Random& random = dealer.random;

    dealer.room({200, 200});
    const double restitution = random.pick({1.0, 1.0, 0.8, 0.5, 0.0});
    dealer.restitutions({restitution, restitution});
    dealer.gravity({0, -1000});
    // It falls for this many frames.
    const double fall = random.uniform(8, 20) * dealer.frame();
    const double height = std::min(150.0, length(dealer.scene().physics.gravity) * square(fall) / 2);
    dealer.place({{100, 12 + height}, 12, {random.pick({0.0, 0.05}) * dealer.top_speed(), 0}});
    dealer.last((dealer.seed() % 4 == 1 ? 80 : 16) * fall);
}

}  // namespace

extern const Family bouncing_family{
    .name = "bouncing",
    .about = "One ball that bounces under gravity many times over, or until it lies still",
    .needs = {Feature::gravity},
    .for_frames = true,
    .deal = deal_bouncing};

}  // namespace carom
