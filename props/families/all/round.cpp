#include <carom/core/exact/solver.hpp>
#include <carom/core/game/bot.hpp>
#include <carom/core/game/game.hpp>
#include <carom/props/families/dealer.hpp>

namespace carom {
namespace {

void deal_round(Dealer& dealer) {
    Game<ExactSolver<>> game(dealer.seed());
    // A whole round is 15,000 frames, so an engine that steps plays only one in sixteen to its end.
    const std::size_t most_shots = dealer.continuous() || dealer.seed() % 16 == 0 ? 100 : 2;
    while (game.phase() != Phase::over && game.scene().shots.size() < most_shots) {
        game.shoot(bot_shot(game.scene(), game.balls(), dealer.random));
        game.roll_to_rest();
    }
    Scene& scene = dealer.scene() = game.scene();
    scene.balls.resize(std::min(dealer.most_balls(), pool_balls));
    for (Shot& shot : scene.shots) shot.velocity = dealer.top_speed() / hardest_shot * shot.velocity;
}

}  // namespace

extern const Family round_family{
    .name = "round",
    .about = "A whole game, with the shots of a bot that plays it on the exact solver",
    .needs = {Feature::pockets, Feature::drag, Feature::stop_speed},
    .deal = deal_round};

}  // namespace carom
