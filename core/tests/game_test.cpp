#include <carom/core/exact/solver.hpp>
#include <carom/core/game/bot.hpp>
#include <carom/core/game/game.hpp>
#include <carom/core/step/solver.hpp>

#include <gtest/gtest.h>

namespace carom {
namespace {

template <class Solver>
class GameOn : public testing::Test {
  protected:
    void finish_round() {
        Random random(game.seed());
        for (int shot = 0; shot < 200 && game.phase() != Phase::over; ++shot) {
            ASSERT_TRUE(game.shoot(bot_shot(game.scene(), game.balls(), random)));
            game.roll_to_rest();
        }
        ASSERT_EQ(game.phase(), Phase::over);
    }

    Game<Solver> game{7};
};

using Solvers = testing::Types<ExactSolver<>, StepSolver<>>;
TYPED_TEST_SUITE(GameOn, Solvers);

TYPED_TEST(GameOn, ShotIsAcceptedOnlyWhileAiming) {
    EXPECT_TRUE(this->game.shoot({300, 0}));
    EXPECT_EQ(this->game.phase(), Phase::rolling);
    EXPECT_FALSE(this->game.shoot({300, 0}));
    EXPECT_EQ(this->game.score(), 1);
    this->game.roll_to_rest();
    this->finish_round();
    EXPECT_FALSE(this->game.shoot({300, 0}));
}

TYPED_TEST(GameOn, SunkCueBallComesBackAndCostsAShot) {
    int scratches = 0;
    for (const Pocket& pocket : std::vector(this->game.scene().pockets)) {
        this->game.deal(7);
        this->game.shoot(1000 * direction(pocket.position - this->game.balls()[0].position));
        this->game.roll_to_rest();
        const bool scratched = this->game.solver().state(0).sunk;
        scratches += scratched ? 1 : 0;
        EXPECT_EQ(this->game.score(), scratched ? 2 : 1);
        EXPECT_FALSE(this->game.balls()[0].sunk);
    }
    EXPECT_GT(scratches, 0);
}

TYPED_TEST(GameOn, TheBotClearsEveryTable) {
    int lowest = 1000;
    for (std::uint64_t seed = 7; seed < 12; ++seed) {
        this->game.deal(seed);
        this->finish_round();
        lowest = std::min(lowest, this->game.score());
    }
    EXPECT_LT(lowest, 30);
}

TEST(ReturnSpot, IsHomeOrJustClearOfTheBallThatLiesThere) {
    Scene scene;
    build_pool_table(scene);
    scene.balls = {{{}, 12}, {{}, 12}};
    std::vector<BallState> balls{{.sunk = true}, {{500, 220}}};
    EXPECT_EQ(return_spot(scene, balls), scene.home);
    balls[1].position = {203, 224};
    const Vec2 spot = return_spot(scene, balls).value();
    EXPECT_NEAR(spot.x, 203 - 24 * 0.6, 1e-4);
    EXPECT_NEAR(spot.y, 224 - 24 * 0.8, 1e-4);
}

}  // namespace
}  // namespace carom
