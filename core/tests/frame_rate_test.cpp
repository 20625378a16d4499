#include <carom/core/exact/solver.hpp>
#include <carom/core/game/pool_table.hpp>
#include <carom/core/step/solver.hpp>

#include <gtest/gtest.h>

namespace carom {
namespace {

template <class Solver>
void expect_the_same_bits_at_any_frame_rate(const Scene& scene) {
    Solver at_once;
    at_once.load(scene);
    at_once.advance(10);
    Solver ragged;
    ragged.load(scene);
    // Whole multiples of a power of two, so that they add up to exactly 10 s.
    Random random(4);
    int left = 10 * 4096;
    for (int frame = 1; frame <= 600; ++frame) {
        const int length = frame == 600 ? left : random.integer(1, 120);
        ragged.advance(length / 4096.0);
        left -= length;
    }
    EXPECT_GT(at_once.collisions().wall, 0U);
    EXPECT_EQ(ragged.collisions(), at_once.collisions());
    for (Index ball = 0; ball < ball_count(scene); ++ball) EXPECT_EQ(ragged.state(ball), at_once.state(ball));
}

TEST(FrameRate, OneCallAndSixHundredRaggedOnesEndOnTheSameBits) {
    Scene scene;
    Random random(3);
    build_pool_table(scene);
    scatter_pool_balls(scene, random);
    for (Ball& ball : scene.balls) ball.velocity = 400 * random.unit_vector();
    for (const bool forces : {false, true}) {
        if (forces) {
            scene.physics.gravity = {0, -100};
            scene.physics.deceleration = 10;
            scene.springs.push_back({0, 1, 200, 5, 0.5});
        }
        expect_the_same_bits_at_any_frame_rate<ExactSolver<>>(scene);
        expect_the_same_bits_at_any_frame_rate<StepSolver<>>(scene);
    }
}

}  // namespace
}  // namespace carom
