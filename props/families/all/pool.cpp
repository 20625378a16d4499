#include <carom/props/families/dealer.hpp>
#include <carom/props/families/pool_stage.hpp>

namespace carom {
namespace {

void deal_pool(Dealer& dealer) {
    Random& random = dealer.random;

    lay_pool_table(dealer);
    if (dealer.builds() && dealer.most_balls() >= pool_balls) {
        scatter_pool_balls(dealer.scene(), random);
    } else {
        dealer.scatter(int(std::min(dealer.most_balls(), Index{64})));
    }
    const double speed = random.uniform(softest_shot, hardest_shot) * (dealer.top_speed() / hardest_shot);
    if (!dealer.scene().balls.empty()) dealer.scene().shots.push_back({0, speed * random.unit_vector()});
}

}  // namespace

extern const Family pool_family{.name = "pool",
                                .about = "One shot on the game's table, among balls placed evenly at random",
                                .fits_any_table = true,
                                .deal = deal_pool};

}  // namespace carom
