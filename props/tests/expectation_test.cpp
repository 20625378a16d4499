#include <carom/props/tests/lawful_play.hpp>

namespace carom {
namespace {

constexpr double throw_speed = 480;
constexpr double travel = throw_speed / 240;

Scene thrown_at(std::vector<Box> boxes, std::vector<Ball> others = {}) {
    Scene scene{.balls = {{{0, 0}, 12, {throw_speed, 0}}}, .boxes = std::move(boxes), .duration = 0.5};
    scene.balls.insert(scene.balls.end(), others.begin(), others.end());
    return scene;
}

/// Whether `step` meets the exact solver's end state, with ball 0's moved by these amounts.
bool step_meets(Scene scene, Vec2 position_error = {}, Vec2 velocity_error = {},
                std::optional<std::uint64_t> more_impacts = 0) {
    const Outcome exact = play_lawfully(scene);
    scene.expect.emplace();
    if (more_impacts) {
        scene.expect->collisions = exact.collisions.ball + exact.collisions.wall + *more_impacts;
    }
    for (const BallState& ball : exact.balls) scene.expect->balls.push_back({ball.position, ball.velocity});
    scene.expect->balls[0] = {exact.balls[0].position + position_error,
                              exact.balls[0].velocity + velocity_error};
    const Outcome stepped = play(scene, *make_step_engine());
    EXPECT_GT(stepped.checked[Property::expectation], 0);
    return find(stepped, Property::expectation) == nullptr;
}

TEST(Expectation, WithNoImpactASteppingEngineIsAllowedNothing) {
    EXPECT_TRUE(step_meets(thrown_at({})));
    EXPECT_FALSE(step_meets(thrown_at({}), {travel / 100, 0}));
    EXPECT_FALSE(step_meets(thrown_at({}), {}, {}, 1));
}

TEST(Expectation, AnImpactAllowsAboutAFramesTravelAndNoVelocity) {
    for (const Scene& scene : {thrown_at({{{101.3, -50}, {150, 50}}}), thrown_at({}, {{{101.3, 0}, 12}})}) {
        EXPECT_TRUE(step_meets(scene));
        for (const double way : {-1, 1}) EXPECT_FALSE(step_meets(scene, {way * 2.5 * travel, 0}));
        EXPECT_FALSE(step_meets(scene, {}, {0.01, 0}));
        EXPECT_FALSE(step_meets(scene, {}, {}, 1));
    }
}

TEST(Expectation, ACutShotMayTurnAsFarAsAFramesTimingTurnsIt) {
    for (int gap = 0; gap < 20; ++gap) {
        const Scene scene = thrown_at({}, {{{100 + 0.37 * gap, 1.15 * gap}, 12}});
        EXPECT_TRUE(step_meets(scene)) << gap;
        EXPECT_FALSE(step_meets(scene, {}, {0, throw_speed / 3})) << gap;
    }
}

TEST(Expectation, ForcesAllowAFirstOrderError) {
    Scene scene = thrown_at({});
    scene.physics = {.drag = 1, .gravity = {0, -500}};
    EXPECT_TRUE(step_meets(scene));
    EXPECT_FALSE(step_meets(scene, {0, 4 * travel}));
    EXPECT_FALSE(step_meets(scene, {}, {0, 8}));
}

TEST(Expectation, RestingOnAFloorEarnsNoAllowance) {
    Scene scene = thrown_at({{{-50, -350}, {50, -300}}});
    scene.balls[0].velocity = {};
    scene.physics = {.wall_restitution = 0.5, .gravity = {0, -900}};
    for (const double duration : {1.0, 1.5, 2.0, 5.0}) {
        scene.duration = duration;
        EXPECT_TRUE(step_meets(scene, {}, {}, std::nullopt)) << duration;
        EXPECT_FALSE(step_meets(scene, {0, 36}, {}, std::nullopt)) << duration;
    }
}

TEST(Expectation, ABounceAtTheVeryEndMayComeLate) {
    const Scene scene = thrown_at({{{251.999, -50}, {300, 50}}});
    EXPECT_TRUE(step_meets(scene));
    EXPECT_FALSE(step_meets(scene, {2.5 * travel, 0}));
}

TEST(Expectation, AStartingOverlapMayBePushedOutButNoFurther) {
    const Scene scene = thrown_at({}, {{{-20, 0}, 12}});
    EXPECT_TRUE(step_meets(scene));
    EXPECT_FALSE(step_meets(scene, {-3, 0}));
}

}  // namespace
}  // namespace carom
