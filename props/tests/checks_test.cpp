#include <carom/props/engines/builtin.hpp>
#include <carom/props/model/errors.hpp>
#include <carom/props/tests/story.hpp>

#include <gmock/gmock.h>

namespace carom {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::IsSupersetOf;
using testing::Not;
using testing::UnorderedElementsAre;
using Names = std::vector<std::string_view>;

/// Every test runs twice: on the motion as legs, and as frames.
class Checks : public testing::TestWithParam<bool> {
  protected:
    Checks() {
        scene.balls = {{{0, 0}, 10, {100, 0}}};
        scene.duration = 1;
    }

    /// Ball 0 reaches either of these at `meeting`.
    void add_wall(double thickness = 200) { scene.boxes.push_back({{60.1, -500}, {60.1 + thickness, 500}}); }
    void add_ball(double mass = 1) { scene.balls.push_back({{70.1, 0}, 10, {}, mass}); }
    static constexpr double meeting = 0.501;

    Names failures(const std::function<void(Story&)>& tell, const PlayOptions& options = {.rerun = false}) {
        Story story(scene, GetParam());
        tell(story);
        outcome = play(scene, story, options);
        Names names;
        for (const Finding& finding : outcome.findings) names.push_back(name_of(finding.property));
        return names;
    }

    Names rebounding_at(Vec2 velocity) {
        return failures([&](Story& story) { story.hit_wall(meeting, 0, 0, velocity); });
    }

    Names parting_at(Vec2 first, Vec2 second) {
        return failures([&](Story& story) { story.hit_ball(meeting, first, second); });
    }

    Names flying_on() {
        return failures([](Story&) {});
    }

    Scene scene;
    Outcome outcome;
};

INSTANTIATE_TEST_SUITE_P(As, Checks, testing::Bool(),
                         [](const auto& view) { return view.param ? "Legs" : "Frames"; });

TEST_P(Checks, FreeFlightPassesAndCountsOnlyTheChecksThatApplied) {
    EXPECT_THAT(flying_on(), IsEmpty());
    EXPECT_GT(outcome.checked[Property::finite], 0U);
    EXPECT_GT(outcome.checked[Property::free_flight], 0U);
    EXPECT_EQ(outcome.checked[Property::impact], 0U);
    EXPECT_EQ(outcome.checked[Property::escape], 0U);
}

TEST_P(Checks, NotANumberIsNotFinite) {
    EXPECT_THAT(failures([](Story& story) { story.turn(0.3, 0, {std::nan(""), 0}); }), ElementsAre("finite"));
}

TEST_P(Checks, KickWithNothingNearBreaksFreeFlight) {
    EXPECT_THAT(failures([](Story& story) { story.turn(0.3, 0, {100, 0.1}); }), ElementsAre("free-flight"));
    EXPECT_NEAR(outcome.findings[0].time, 0.3, 0.01);
    EXPECT_THAT(outcome.findings[0].balls, ElementsAre(0));
}

TEST_P(Checks, JumpBreaksFreeFlight) {
    EXPECT_THAT(failures([](Story& story) { story.turn(0.3, 0, {100, 0}).start.y += 0.1; }),
                ElementsAre("free-flight"));
}

TEST_P(Checks, OnlyASlowBallMayStop) {
    const auto stop = [](Story& story) { story.turn(0, 0, {}); };
    scene.physics.stop_speed = 101;
    EXPECT_THAT(failures(stop), IsEmpty());
    scene.physics.stop_speed = 99;
    EXPECT_THAT(failures(stop), ElementsAre("free-flight"));
}

TEST_P(Checks, GravityMustActInFull) {
    scene.physics.gravity = {0, -10};
    EXPECT_THAT(failures([](Story& story) { story.first_leg(0).acceleration = {0, -10}; }), IsEmpty());
    EXPECT_THAT(failures([](Story& story) { story.first_leg(0).acceleration = {0, -9}; }),
                ElementsAre("free-flight"));
}

TEST_P(Checks, BallSinksAtAPocketAndNowhereElse) {
    scene.pockets.push_back({{70.1, 0}, 20});
    EXPECT_THAT(failures([](Story& story) { story.turn(meeting, 0, {}).sunk = true; }), IsEmpty());
    EXPECT_THAT(failures([](Story& story) { story.turn(0.2, 0, {}).sunk = true; }),
                ElementsAre("free-flight"));
    EXPECT_THAT(flying_on(), ElementsAre("tunnelling"));
}

TEST_P(Checks, EqualMassesSwapHeadOn) {
    add_ball();
    EXPECT_THAT(parting_at({0, 0}, {100, 0}), IsEmpty());
    for (const Property applied :
         {Property::momentum, Property::energy, Property::impact, Property::sticking}) {
        EXPECT_GT(outcome.checked[applied], 0U) << name_of(applied);
    }
}

TEST_P(Checks, SwappingUnequalMassesBreaksMomentum) {
    add_ball(3);
    EXPECT_THAT(parting_at({-50, 0}, {50, 0}), IsEmpty());
    EXPECT_THAT(parting_at({0, 0}, {100, 0}), IsSupersetOf({"momentum", "energy"}));
}

TEST_P(Checks, ElasticImpactNeitherMakesNorLosesEnergy) {
    add_ball();
    EXPECT_THAT(parting_at({-1, 0}, {101, 0}), UnorderedElementsAre("energy", "impact"));
    EXPECT_THAT(parting_at({1, 0}, {99, 0}), UnorderedElementsAre("energy", "impact"));
}

TEST_P(Checks, ReboundFollowsTheRestitution) {
    add_wall();
    scene.physics.wall_restitution = 0.8;
    EXPECT_THAT(rebounding_at({-80, 0}), IsEmpty());
    EXPECT_THAT(rebounding_at({-79.9, 0}), ElementsAre("impact"));
    EXPECT_THAT(rebounding_at({-80.1, 0}), ElementsAre("impact"));
    EXPECT_THAT(rebounding_at({-80, 0.1}), ElementsAre("impact"));
}

TEST_P(Checks, OnlyADeadBallStaysWithTheWall) {
    add_wall();
    scene.physics.wall_restitution = 0;
    EXPECT_THAT(rebounding_at({}), IsEmpty());
    scene.physics.wall_restitution = 0.5;
    EXPECT_THAT(rebounding_at({}), Contains("sticking"));
}

TEST_P(Checks, BallThatIsTurnedBackInShakes) {
    add_wall();
    const auto shake = [](Story& story) {
        // A frame must show it leaving while it still touches.
        story.hit_wall(GetParam() ? meeting : meeting + 0.004, 0, 0, {-100, 0});
        story.hit_wall(GetParam() ? meeting : meeting + 0.008, 0, 0, {100, 0});
    };
    EXPECT_THAT(failures(shake), Contains("sticking"));
}

TEST_P(Checks, SinkingIntoAWallIsAnOverlap) {
    add_wall();
    scene.duration = 0.59;
    EXPECT_THAT(flying_on(), Contains("overlap"));
    EXPECT_EQ(find(outcome, Property::overlap)->wall, 0U);
}

TEST_P(Checks, StartingOverlapIsExcusedUntilItParts) {
    scene.balls.push_back({{-5, 0}, 10});
    EXPECT_THAT(flying_on(), IsEmpty());
    EXPECT_THAT(failures([](Story& story) { story.turn(0.3, 0, {-100, 0}); }), Contains("overlap"));
}

TEST_P(Checks, PassingThroughAWallIsTunnelling) {
    add_wall(1);
    scene.balls[0].velocity = {20000, 0};
    EXPECT_THAT(flying_on(), Contains("tunnelling"));
}

TEST_P(Checks, PassingThroughABallIsTunnellingAndPassingBesideItIsNot) {
    add_ball();
    scene.balls[0].velocity = {30000, 0};
    EXPECT_THAT(flying_on(), Contains("tunnelling"));
    scene.balls[1].position.y = 20;
    EXPECT_THAT(flying_on(), IsEmpty());
}

TEST(Tunnelling, BallThatIsPushedOutOfTheFarSideWentThrough) {
    const Scene scene{
        .balls = {{{0, 0}, 12, {15000, 0}}}, .boxes = {{{40, -100}, {70, 100}}}, .duration = 0.02};
    EXPECT_NE(find(play(scene, *make_step_engine()), Property::tunnelling), nullptr);
}

TEST_P(Checks, CentreStaysInBounds) {
    scene.bounds = Box{{-10, -10}, {101, 10}};
    EXPECT_THAT(flying_on(), IsEmpty());
    EXPECT_GT(outcome.checked[Property::escape], 0U);
    scene.bounds->max.x = 99;
    EXPECT_THAT(flying_on(), ElementsAre("escape"));
}

TEST_P(Checks, BrakedBallMustSettle) {
    scene.physics.deceleration = 200;
    const auto brake = [](Story& story) {
        story.first_leg(0).acceleration = {-200, 0};
        story.turn(0.5, 0, {});
    };
    // A story's legs run to the end of the scene, where a solver's would stop at rest.
    scene.duration = 0.51;
    EXPECT_THAT(failures(brake), IsEmpty());
    EXPECT_GT(outcome.checked[Property::settling], 0U);
    scene.duration = 1;
    EXPECT_THAT(flying_on(), Contains("settling"));
}

TEST_P(Checks, SecondRunMustGiveTheSameBits) {
    const PlayOptions reruns{.skip = {Property::symmetry}};
    scene.duration = 0.1;
    EXPECT_THAT(failures([](Story&) {}, reruns), IsEmpty());
    EXPECT_EQ(outcome.checked[Property::determinism], 1U);
    const auto drift = [](Story& story) {
        story.on_advance = [&story] { story.first_leg(0).velocity.y += 1e-12; };
    };
    EXPECT_THAT(failures(drift, reruns), ElementsAre("determinism"));
}

TEST_P(Checks, EngineThatIgnoresTheSceneIsNotSymmetric) {
    EXPECT_THAT(failures([](Story&) {}, {}), ElementsAre("symmetry"));
}

TEST_P(Checks, EngineFailureEndsTheSceneAsAFinding) {
    for (const Property failure : {Property::crash, Property::hang}) {
        const auto die = [&](Story& story) {
            story.on_advance = [failure] { throw EngineFailure(failure, "Gone.", "log"); };
        };
        EXPECT_THAT(failures(die), ElementsAre(name_of(failure)));
        EXPECT_EQ(outcome.findings[0].log, "log");
    }
}

TEST_P(Checks, OneFailureHidesNoOtherAndASkippedOneIsNotCounted) {
    add_wall(1);
    scene.bounds = Box{{-10, -10}, {90, 10}};
    EXPECT_THAT(flying_on(), IsSupersetOf({"tunnelling", "escape"}));
    EXPECT_THAT(failures([](Story&) {}, {.skip = {Property::escape}, .rerun = false}),
                Not(Contains("escape")));
    EXPECT_EQ(outcome.checked[Property::escape], 0U);
}

TEST(Expectation, EachPartOfTheBlockIsHeld) {
    const auto holds = [](const Expectation& expect) {
        const Scene scene{.balls = {{{0, 0}, 1, {2, 0}}}, .duration = 1, .expect = expect};
        return play(scene, *make_exact_engine()).findings.empty();
    };
    EXPECT_TRUE(holds({.collisions = 0, .balls = {{Vec2{2, 0}, Vec2{2, 0}, false}}}));
    EXPECT_FALSE(holds({.collisions = 1}));
    EXPECT_FALSE(holds({.balls = {{.position = Vec2{2, 2e-6}}}}));
    EXPECT_FALSE(holds({.balls = {{.velocity = Vec2{2.1, 0}}}}));
    EXPECT_FALSE(holds({.balls = {{.sunk = true}}}));
}

}  // namespace
}  // namespace carom
