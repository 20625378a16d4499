#include <carom/props/families/dealer.hpp>
#include <carom/props/families/pool_stage.hpp>

namespace carom {
namespace {

void deal_break(Dealer& dealer) {
    Random& random = dealer.random;

    lay_pool_table(dealer);
    Ball cue = dealer.kind();
    cue.position = {200, random.chance(0.5) ? 220 : random.uniform(100, 340)};
    dealer.place(cue);
    const double gap = random.chance(0.5) ? 0 : random.spread(1e-13, 0.1);
    const double spacing = 2 * cue.radius + gap;
    const Vec2 apex{560, 220};
    for (int row = 0; row < 5; ++row) {
        for (int place = 0; place <= row; ++place) {
            dealer.place({apex + spacing * Vec2{row * std::sqrt(0.75), place - row / 2.0}, cue.radius});
        }
    }
    const Vec2 target = apex + Vec2{0, random.chance(0.5) ? 0 : random.uniform(-20, 20)};
    const double speed = std::min(1.0, random.uniform(0.6, 1.2)) * dealer.top_speed();
    dealer.scene().shots.push_back({0, speed * direction(target - cue.position)});
    // The break itself is over by then.
    if (!dealer.continuous()) dealer.last(1.5);
}

}  // namespace

extern const Family break_family{
    .name = "break", .about = "A rack of 15 balls, touching or with tiny gaps, hit hard", .deal = deal_break};

}  // namespace carom
