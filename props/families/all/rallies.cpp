#include <carom/props/families/dealer.hpp>

namespace carom {
namespace {

void deal_rallies(Dealer& dealer) {
    Random& random = dealer.random;

    dealer.room(random.point_in({{150, 150}, {300, 300}}));
    dealer.any_restitutions();
    // The longest outlast a 16-bit count of frames, or a minute of a game's own table.
    const bool longest = dealer.seed() % 256 == 2;
    const double frames = longest ? (dealer.builds() ? 70000 : 15000) : dealer.seed() % 16 == 2 ? 5000 : 150;
    // A table at rest isn't stepped.
    if (longest) dealer.restitutions({1, 1});
    if (!longest && random.chance(0.6)) dealer.friction({random.uniform(2, 8), 0, 20});
    if (!longest && random.chance(0.3)) dealer.pocket({random.point_in(dealer.floor()), 16});
    const double seconds = frames * dealer.frame();
    dealer.scatter(longest && dealer.builds() ? 1 : random.integer(2, 3));
    Scene& scene = dealer.scene();
    if (scene.balls.empty()) return;
    if (dealer.builds() && !scene.pockets.empty()) scene.home = scene.balls.front().position;
    const int shots = int(random.spread(2, std::min(frames / 4, 600.0)));
    for (int shot = 0; shot < shots; ++shot) {
        const auto ball = Index(random.integer(0, int(scene.balls.size()) - 1));
        const double speed = 0.5 * dealer.shot_speed();
        scene.shots.push_back({ball, speed * dealer.telling_direction(), seconds * shot / shots});
    }
    dealer.last(seconds);
}

}  // namespace

extern const Family rallies_family{.name = "rallies",
                                   .about = "Long play: up to hundreds of shots, over minutes",
                                   .fits_any_table = true,
                                   .for_frames = true,
                                   .deal = deal_rallies};

}  // namespace carom
