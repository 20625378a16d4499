#include <carom/props/bench/scenes.hpp>
#include <carom/props/tests/lawful_play.hpp>

#include <fmt/format.h>

// The exact solver, under the checks, against values that others derived. Each test prints both.
namespace carom {
namespace {

void expect_value(std::string_view what, double expected, double measured, double within) {
    fmt::print("{}: expected {:.7g}, measured {:.7g}\n", what, expected, measured);
    EXPECT_NEAR(measured, expected, within) << what;
}

/// Adds up the impulse that the walls give balls of mass 1.
class WallImpulse : public Watcher {
  public:
    void legs(double /*time*/, const Motion& motion) override {
        for (const Impact& impact : motion.impacts) {
            const Touch& touch = motion.touches[impact.first_touch];
            const Vec2 velocity = motion.legs[impact.first_leg].velocity;
            if (touch.other.is_wall()) total += 2 * std::abs(touch.other.index < 2 ? velocity.y : velocity.x);
        }
    }

    void frame(const Frame& /*frame*/) override {}
    void shot(double /*time*/, Index /*ball*/, const BallState& /*state*/) override {}

    double total = 0;
};

double pressure_in_unit_box(Index disks, double duration) {
    Scene scene = walled_room({1, 1});
    scene.duration = duration;
    Random random(1);
    for (Index disk = 0; disk < disks; ++disk) {
        const Vec2 position{disk % 2 == 0 ? 0.25 : 0.75, disk < 2 ? 0.25 : 0.75};
        scene.balls.push_back({position, 0.15, std::numbers::sqrt2 * random.unit_vector()});
    }
    WallImpulse impulse;
    play_lawfully(scene, {.rerun = false, .recorder = &impulse});
    return impulse.total / duration / 4;
}

TEST(PublishedValues, HeavyBallCountsTheDigitsOfPi) {
    double mass = 1;
    for (const std::uint64_t digits : {3, 31, 314, 3141, 31415, 314159, 3141592}) {
        const Scene scene{.balls = {{{3, 0}, 0.2}, {{6, 0}, 1, {-1, 0}, mass}},
                          .boxes = {{{-1, -5}, {0, 5}}},
                          .duration = 1000};
        const Collisions collisions = play_lawfully(scene, {.rerun = false}).collisions;
        expect_value(fmt::format("Impacts at mass ratio {:g}", mass), double(digits),
                     double(collisions.ball + collisions.wall), 0);
        mass *= 100;
    }
}

TEST(PublishedValues, OneBallIntoTwoSolvesBernoullisProblem) {
    const Scene scene{.balls = {{{0, 0}, 1, {1, 0}}, {{5, 1}, 1}, {{5, -1}, 1}}, .duration = 5};
    const std::vector<BallState> balls = play_lawfully(scene).balls;
    expect_value("Velocity of the first ball", -0.2, balls[0].velocity.x, 1e-14);
    expect_value("Speed of the other two", 2 * std::sqrt(3) / 5, length(balls[1].velocity), 1e-14);
    expect_value("Their angle", 30,
                 std::atan2(balls[1].velocity.y, balls[1].velocity.x) * 180 / std::numbers::pi, 1e-12);
    EXPECT_NEAR(balls[2].velocity.y, -balls[1].velocity.y, 1e-14);
}

TEST(PublishedValues, MeanFreePathFollowsSantalosFormula) {
    Scene scene = walled_room({10, 8});
    scene.bars.push_back({{4, 4}, {6, 4}, 1.5});
    scene.balls.push_back({{1, 1}, 0.5, direction({1, 0.3})});
    scene.duration = 2e6;
    // The centre moves in a 9 by 7 rectangle, less a stadium of radius 2 and straight length 2.
    const double area = 9 * 7 - (4 * std::numbers::pi + 8);
    const double perimeter = 2 * (9 + 7) + 4 * std::numbers::pi + 4;
    const double measured = scene.duration / double(play_lawfully(scene, {.rerun = false}).collisions.wall);
    expect_value("Mean free path", std::numbers::pi * area / perimeter, measured, 0.01);
}

// The tolerances are about four standard errors of runs this long.
TEST(PublishedValues, PressureOfFourDisks) {
    expect_value("Pressure", 10.796, pressure_in_unit_box(4, 1e5), 0.04);
}
TEST(PublishedValues, PressureOfTwoDisks) {
    expect_value("Pressure", 3.543335, pressure_in_unit_box(2, 2e5), 0.01);
}

TEST(PublishedValues, DiluteGasCoolsByHaffsLaw) {
    Scene scene = gas_scene(1000, 0.05);
    scene.physics.ball_restitution = 0.98;
    scene.duration = 200;
    const Outcome outcome = play_lawfully(scene, {.rerun = false});
    const double expected = std::exp(-(1 - square(0.98)) * double(outcome.collisions.ball) / 1000);
    EXPECT_LT(expected, 0.5);
    expect_value("Share of energy left", expected, kinetic_energy(scene, outcome.balls) / 1000,
                 0.02 * expected);
}

}  // namespace
}  // namespace carom
