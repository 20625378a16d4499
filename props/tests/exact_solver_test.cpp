#include <carom/props/bench/scenes.hpp>
#include <carom/props/tests/lawful_play.hpp>

namespace carom {
namespace {

/// Balls of radius 12, about to fall into a heap under a gravity of 1000.
Scene pile_scene(Index balls, Index columns, double restitution) {
    Scene scene = walled_room({26.0 * columns + 6, 40.0 * balls / columns + 200});
    scene.physics = {.ball_restitution = restitution, .wall_restitution = restitution, .gravity = {0, -1000}};
    scene.duration = 6;
    Random random(balls);
    for (Index ball = 0; ball < balls; ++ball) {
        const Index row = ball / columns;
        scene.balls.push_back(
            {{16.0 + 26 * (ball % columns) + random.uniform(-0.9, 0.9), 20.0 + 26 * row}, 12});
    }
    return scene;
}

Scene jammed_row(int balls, double gap) {
    Scene scene = walled_room({24.0 * balls + gap, 200});
    for (int i = 0; i < balls; ++i) scene.balls.push_back({{12.0 + 24 * i, 100}, 12});
    scene.balls[0].velocity = {1000, 0};
    scene.duration = 1;
    return scene;
}

TEST(ExactSolver, JammedRowEndsInBoundedWork) {
    for (const int balls : {1, 3, 40}) {
        for (const double gap : {0.0, 1e-12, 1e-6}) {
            const Outcome outcome = play_lawfully(jammed_row(balls, gap));
            EXPECT_LT(outcome.collisions.ball + outcome.collisions.wall, 100'000U);
            EXPECT_LT(outcome.time, 0.01) << balls << " balls, gap " << gap;
        }
    }
}

TEST(ExactSolver, LockedBallIsJammedAfterFewHitsAndOneInAWedgeBouncesOut) {
    EXPECT_LT(play_lawfully(jammed_row(1, 0)).collisions.wall, 100U);
    // It takes π over the angle, some 300 hits, to turn back. They all come at one instant.
    const Vec2 side = direction({1, 0.005});
    const Vec2 up = 12 * perpendicular({side.x, -side.y});
    const Vec2 along{100 * side.x, -100 * side.y};
    const Bar upper{up - along, up + along};
    const Bar lower{{upper.from.x, -upper.from.y}, {upper.to.x, -upper.to.y}};
    const Scene wedge{.balls = {{{}, 12, {500, 40}}}, .bars = {upper, lower}, .duration = 0.01};
    const Outcome outcome = play_lawfully(wedge);
    EXPECT_NEAR(length(outcome.balls[0].velocity), length({500, 40}), 1e-6);
    EXPECT_LT(outcome.balls[0].velocity.x, 0);
}

TEST(ExactSolver, BallSlidesAlongAChannelOfItsOwnWidthUnderGravity) {
    Scene scene = walled_room({1000, 24});
    scene.physics.gravity = {10, -1000};
    scene.balls.push_back({{100, 12}, 12, {50, 30}});
    scene.duration = 2;
    EXPECT_NEAR(play_lawfully(scene).balls[0].position.x, 100 + 50 * 2 + 10 * 2, 1e-6);
}

TEST(ExactSolver, BallThatSlidesOutOfAJamBouncesAgain) {
    Scene scene = walled_room({400, 200});
    scene.boxes.push_back({{0, 24}, {100, 200}});
    scene.physics.gravity = {0, -1000};
    scene.balls.push_back({{50, 12}, 12, {200, 0}});
    scene.duration = 2;
    EXPECT_NEAR(play_lawfully(scene).balls[0].velocity.x, -200, 1e-3);
}

TEST(ExactSolver, BallDrivenIntoACornerNeverPassesTheOneThatLiesThere) {
    for (const double restitution : {0.0, 0.5, 1.0}) {
        Scene scene = walled_room({200, 200});
        scene.physics = {.ball_restitution = restitution, .wall_restitution = restitution};
        scene.balls = {{{188, 188}, 12}, {{100, 100}, 12, {}, 1, {500, 500}}};
        scene.duration = 20;
        const Outcome outcome = play_lawfully(scene);
        EXPECT_GE(length(outcome.balls[0].position - outcome.balls[1].position), 24 - 1e-8);
        EXPECT_GT(outcome.collisions.ball, 5U);
    }
}

TEST(ExactSolver, TouchingRackBreaksSymmetrically) {
    Scene scene{
        .physics = {.ball_restitution = 0.95}, .balls = {{{-100, 0}, 12, {1000, 0}}}, .duration = 0.2};
    for (int row = 0; row < 5; ++row) {
        for (int place = 0; place <= row; ++place) {
            scene.balls.push_back({24 * Vec2{row * std::sqrt(0.75), place - row / 2.0}, 12});
        }
    }
    const std::vector<BallState> balls = play_lawfully(scene).balls;
    for (int row = 0, first = 1; row < 5; first += ++row) {
        for (int place = 0; place <= row; ++place) {
            const Vec2 twin = balls[first + row - place].velocity;
            EXPECT_LT(length(balls[first + place].velocity - Vec2{twin.x, -twin.y}), 1e-7);
        }
    }
    EXPECT_GT(length(balls.back().velocity), 100);
}

TEST(ExactSolver, HeapCalmsDownAtAnyRestitution) {
    for (const double restitution : {0.5, 0.0}) {
        const Scene scene = pile_scene(200, 25, restitution);
        EXPECT_LT(std::sqrt(2 * kinetic_energy(scene, play_lawfully(scene, {.rerun = false}).balls) / 200),
                  10);
    }
}

TEST(ExactSolver, DragWithGravityFollowsTheClosedForm) {
    const Scene scene{
        .physics = {.drag = 2, .gravity = {0, -100}}, .balls = {{{0, 0}, 1, {80, 0}}}, .duration = 1.5};
    const BallState ball = play_lawfully(scene).balls[0];
    const double gone = 1 - std::exp(-3);
    EXPECT_NEAR(ball.position.x, 40 * gone, 1e-3);
    EXPECT_NEAR(ball.position.y, -50 * 1.5 + 25 * gone, 1e-3);
}

TEST(ExactSolver, DragWithDecelerationStopsWhereTheClosedFormDoes) {
    const Scene scene{.physics = {.drag = 1, .deceleration = 50}, .balls = {{{0, 0}, 1, {100, 0}}}};
    const Outcome outcome = play_lawfully(scene);
    EXPECT_NEAR(outcome.time, std::log(3), 1e-4);
    EXPECT_NEAR(outcome.balls[0].position.x, 100 - 50 * std::log(3), 1e-3);
}

TEST(ExactSolver, FrictionHoldsABallAgainstAWeakerForce) {
    const Scene scene{
        .physics = {.deceleration = 50, .gravity = {30, 0}}, .balls = {{{0, 0}, 1, {10, 0}}}, .duration = 5};
    const BallState ball = play_lawfully(scene).balls[0];
    EXPECT_EQ(ball.velocity, Vec2{});
    EXPECT_NEAR(ball.position.x, 2.5, 1e-9);
}

TEST(ExactSolver, OverlappingBallsThatPartAndStopAreNotPressedTogether) {
    const Scene scene{.physics = {.deceleration = 250},
                      .balls = {{{0, 0}, 10, {-0.05, 0}}, {{15, 0}, 10, {0.04, 0}}}};
    EXPECT_EQ(play_lawfully(scene).collisions.ball, 0U);
}

TEST(ExactSolver, DampedSpringFollowsTheClosedForm) {
    const Scene scene{
        .balls = {{{0, 0}, 0.03}, {{1.2, 0}, 0.03}}, .springs = {{0, 1, 1, 40, 1}}, .duration = 2};
    const std::vector<BallState> balls = play_lawfully(scene).balls;
    const double swing = std::sqrt(80 - 1);
    const double stretch = 0.2 * std::exp(-2) * (std::cos(2 * swing) + std::sin(2 * swing) / swing);
    EXPECT_NEAR(balls[1].position.x - balls[0].position.x, 1 + stretch, 1e-4);
}

TEST(ExactSolver, SpringKeepsItsEnergyThroughManyImpacts) {
    Scene scene = walled_room({200, 200});
    scene.balls = {{{50, 50}, 10, {300, 170}}, {{150, 50}, 10}};
    scene.springs = {{0, 1, 100, 30, 0}};
    const Outcome outcome = play_lawfully(scene, {.rerun = false});
    const double stretch = length(outcome.balls[0].position - outcome.balls[1].position) - 100;
    EXPECT_GT(outcome.collisions.wall, 100U);
    EXPECT_NEAR(
        (kinetic_energy(scene, outcome.balls) + 15 * square(stretch)) / (length_squared({300, 170}) / 2), 1,
        0.01);
}

TEST(ExactSolver, HeavyBallNudgesALightOneWithoutLoopingOnTheStopRule) {
    const Scene scene{.physics = {.drag = 1, .stop_speed = 4},
                      .balls = {{{0, 0}, 12, {100, 0}, 1e6}, {{30, 23.999}, 12}}};
    EXPECT_LT(play_lawfully(scene).collisions.ball, 1000U);
}

TEST(ExactSolver, GiantAmongDwarfsAndAGasInEmptySpaceStayLawful) {
    Scene scene = gas_scene(3000, 0.3);
    const Vec2 middle = centre(*scene.bounds);
    std::erase_if(scene.balls, [&](const Ball& ball) { return length(ball.position - middle) < 26; });
    scene.balls.push_back({middle, 25, {1, 0}, 50});
    scene.duration = 5;
    EXPECT_GT(play_lawfully(scene, {.rerun = false}).collisions.ball, 5000U);
    scene.boxes.clear();
    scene.bounds.reset();
    scene.duration = 1e4;
    EXPECT_EQ(play_lawfully(scene, {.rerun = false}).time, 1e4);
}

TEST(BothSolvers, BallInATightSlotBouncesOffItsEnd) {
    const Scene scene{.balls = {{{114, 100}, 20, {200, 0}}},
                      .boxes = {{{141, 0}, {200, 200}}, {{0, 0}, {200, 83}}, {{0, 117}, {200, 200}}},
                      .duration = 0.05};
    for (const std::string_view engine : {"exact", "step"}) {
        EXPECT_EQ(play_lawfully(scene, {}, engine).balls[0].velocity.x, -200) << engine;
    }
}

TEST(BothSolvers, BallsThatTouchTooGentlyToShowAreNotRenumbered) {
    const Scene scene{
        .physics = {.deceleration = 80, .gravity = {0, 200}},
        .balls = {{{0, 0}, 12}, {{-1.913, -43.9711}, 12}, {{-10.52472, -21.5692}, 12, {0.2, 0}}},
        .duration = 0.00781};
    EXPECT_GT(play_lawfully(scene, {}, "step").checked[Property::symmetry], 0U);
    play_lawfully(scene);
}

TEST(BothSolvers, ABallThatLandsExactlyAsAStepEndsOrSharesItsCentreIsSymmetric) {
    for (const Vec2 place : {Vec2{0, 0}, Vec2{0.1, 1000.3}}) {
        const Scene lands{.physics = {.wall_restitution = 0.5},
                          .balls = {{place + Vec2{0, 20}, 10, {60, -240}}},
                          .boxes = {{place - Vec2{100, 40}, place + Vec2{100, 0}}},
                          .duration = 0.2};
        const Scene shares{.balls = {{place, 10}, {place, 10}}, .duration = 0.2};
        for (const std::string_view engine : {"exact", "step"}) {
            EXPECT_GT(play_lawfully(lands, {}, engine).checked[Property::symmetry], 0U);
            EXPECT_EQ(play_lawfully(shares, {}, engine).checked[Property::symmetry], 0U);
        }
    }
}

TEST(BothSolvers, TwoWallsMayPushTwoBallsIntoEachOther) {
    const Scene scene{.balls = {{{0, 0}, 10, {0, 200}}, {{154.74, 114.54}, 12}, {{154.74, 90.54}, 12}},
                      .bars = {{{344, 102.54}, {111, 77.17}}, {{344, 102.54}, {111, 127.91}}},
                      .duration = 0.02};
    EXPECT_TRUE(play_lawfully(scene).findings.empty());
    EXPECT_GT(play_lawfully(scene, {}, "step").checked[Property::overlap], 0U);
}

TEST(BothSolvers, TimedShotWaitsAndASunkBallComesHome) {
    const Scene scene{.physics = {.drag = 1, .stop_speed = 1},
                      .balls = {{{0, 0}, 10, {100, 0}}},
                      .pockets = {{{50, 0}, 20}},
                      .home = Vec2{0, 100},
                      .shots = {{0, {0, 11}, 20}}};
    for (const std::string_view engine : {"exact", "step"}) {
        const Outcome outcome = play_lawfully(scene, {}, engine);
        EXPECT_EQ(outcome.shots, 2U);
        EXPECT_NEAR(outcome.time, 20 + std::log(11), 0.01) << engine;
        EXPECT_NEAR(outcome.balls[0].position.y, 110, 0.05) << engine;
    }
}

}  // namespace
}  // namespace carom
