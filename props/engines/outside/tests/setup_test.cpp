#include <carom/props/engines/builtin.hpp>
#include <carom/props/engines/outside/outside.hpp>

#include <gmock/gmock.h>

#include <functional>

#include "lawful/style.hpp"

namespace carom {
namespace {

using testing::AllOf;
using testing::HasSubstr;

/// A lawful engine behind an adapter that garbles what goes in and out.
struct Garbled final : Engine {
    std::function<void(Scene&)> in = [](Scene&) {};
    std::function<void(BallState&)> out = [](BallState&) {};
    double time_scale = 1;
    double shot_scale = 1;
    std::unique_ptr<Engine> inner = lawful::make_engine({.name = "inner"});
    Declaration declared = inner->declaration();
    Scene loaded;

    [[nodiscard]] const Declaration& declaration() const override { return declared; }
    void load(const Scene& scene) override {
        loaded = scene;
        in(loaded);
        inner->load(loaded);
    }
    void set(Index ball, Vec2 position, Vec2 velocity) override {
        inner->set(ball, position, shot_scale * velocity);
    }
    void advance(int frames, double dt, std::vector<BallState>& states) override {
        inner->advance(frames, time_scale * dt, states);
        std::ranges::for_each(states, out);
    }

    std::string verdict() { return check_setup(*this).value_or(""); }
};

std::string verdict_on_loading(std::function<void(Scene&)> in) {
    Garbled engine;
    engine.in = std::move(in);
    return engine.verdict();
}

std::string verdict_on_reporting(std::function<void(BallState&)> out) {
    Garbled engine;
    engine.out = std::move(out);
    return engine.verdict();
}

std::string verdict_on_pace(double time_scale, double shot_scale = 1) {
    Garbled engine;
    engine.time_scale = time_scale;
    engine.shot_scale = shot_scale;
    return engine.verdict();
}

TEST(Setup, LawfulEnginesPass) {
    for (const lawful::Style& style : lawful::all_styles()) {
        EXPECT_EQ(check_setup(*lawful::make_engine(style)), std::nullopt) << style.name;
    }
}

TEST(Setup, BugsInThePhysicsAreLeftToTheChecks) {
    for (const Mutant& mutant : all_mutants()) {
        EXPECT_EQ(check_setup(*mutant.make()), std::nullopt) << mutant.name;
    }
    EXPECT_EQ(verdict_on_loading([](Scene& scene) { scene.physics.wall_restitution = 0; }), "");
    EXPECT_EQ(verdict_on_loading([](Scene& scene) { scene.physics.ball_restitution = 3; }), "");
    EXPECT_EQ(verdict_on_loading([](Scene& scene) { scene.physics.drag = 2; }), "");
    EXPECT_EQ(verdict_on_loading([](Scene& scene) { scene.boxes.pop_back(); }), "");
}

TEST(Setup, WrongTimeUnitsAreMeasured) {
    EXPECT_THAT(verdict_on_pace(60), AllOf(HasSubstr("60 times too far"), HasSubstr("per frame")));
    EXPECT_THAT(verdict_on_pace(240), AllOf(HasSubstr("240 times too far"), HasSubstr("per frame")));
    EXPECT_THAT(verdict_on_pace(4), HasSubstr("step by 1/60 s"));
    EXPECT_THAT(verdict_on_pace(0.001), HasSubstr("milliseconds"));
    EXPECT_THAT(verdict_on_pace(1, 0), AllOf(HasSubstr("\"set\""), HasSubstr("didn't move")));
    EXPECT_THAT(verdict_on_reporting([](BallState& ball) { ball.velocity = ball.velocity / 60; }),
                HasSubstr("speed 60 times too low"));
}

TEST(Setup, WrongAxesAndPlacesAreNamed) {
    EXPECT_THAT(verdict_on_reporting([](BallState& ball) { ball.position -= {20, 20}; }),
                HasSubstr("corner"));
    EXPECT_THAT(verdict_on_reporting([](BallState& ball) { ball.position = ball.position / 50; }),
                HasSubstr("0.02 times"));
    EXPECT_THAT(verdict_on_reporting([](BallState& ball) { ball.velocity.y *= -1; }), HasSubstr("y flipped"));
    EXPECT_THAT(verdict_on_loading([](Scene& scene) { scene.physics.gravity.y = -9.8; }),
                HasSubstr("(0, -9.8)"));
}

TEST(Setup, RoundedNumbersAreNamed) {
    EXPECT_THAT(verdict_on_reporting(
                    [](BallState& ball) { ball.position.x = std::round(ball.position.x * 1000) / 1000; }),
                HasSubstr("reported at 310.444:"));
}

TEST(Setup, WrongGeometryIsMeasured) {
    EXPECT_THAT(verdict_on_loading([](Scene& scene) { scene.balls[0].radius *= 2; }),
                HasSubstr("radii) too early"));
    EXPECT_THAT(verdict_on_loading([](Scene& scene) { scene.balls[0].radius /= 2; }),
                HasSubstr("radii) too late"));
    EXPECT_THAT(verdict_on_loading([](Scene& scene) { scene.boxes.clear(); }), HasSubstr("boxes loaded"));
    EXPECT_THAT(verdict_on_loading([](Scene& scene) {
                    if (scene.balls.size() > 1) scene.balls[1].radius /= 2;
                }),
                HasSubstr("centres 40 apart met at 30"));
}

TEST(Setup, ABallThatFallsBackHasNotMetTheCeiling) {
    Garbled engine;
    engine.declared = lawful::declaration_of({.name = "game", .step = 1.0 / 60, .own_table = true});
    for (const double gravity : {200, 2000, 20000}) {
        engine.declared.table->physics.gravity.y = gravity;
        EXPECT_EQ(engine.verdict(), "") << gravity;
    }
}

TEST(Setup, ATableThatIsNotTheGamesIsNamed) {
    Garbled engine;
    engine.declared = lawful::declaration_of({.name = "game", .step = 0.01, .own_table = true});
    EXPECT_EQ(engine.verdict(), "");
    engine.in = [](Scene& scene) { scene.physics.drag = 3; };
    EXPECT_THAT(engine.verdict(), HasSubstr("drag of 3 a second"));
    engine.in = [](Scene& scene) { scene.boxes[0].max.x += 6; };
    EXPECT_THAT(engine.verdict(), AllOf(HasSubstr("towards -x"), HasSubstr("too early")));
}

}  // namespace
}  // namespace carom
