#include <carom/props/engines/builtin.hpp>
#include <carom/props/families/family.hpp>
#include <carom/props/model/validity.hpp>
#include <carom/props/search/edit/demands.hpp>
#include <carom/props/search/shrink/shrink.hpp>

#include <gtest/gtest.h>

namespace carom {
namespace {

struct FailingTable {
    Scene scene;
    Finding finding;
};

/// The first default table on which the engine fails one of `wanted`.
FailingTable first_failing_table(Engine& engine, Properties wanted, const Brief& brief,
                                 std::string_view only = "") {
    Player player(engine);
    for (std::uint64_t seed = 1; seed < 20000; ++seed) {
        for (const Family* family : all_families()) {
            if (only.empty() ? !runs_by_default(*family, brief) : family->name != only) continue;
            const Scene scene = deal_table(*family, seed, brief);
            for (const Finding& finding : player.play(scene, {.rerun = reruns_in_batch(seed)}).findings) {
                if (wanted.has(finding.property)) return {scene, finding};
            }
        }
    }
    throw std::runtime_error(engine.declaration().name + " was not caught");
}

FailingTable overdriven_pool(Engine& engine, Property property) {
    Brief brief{engine.declaration()};
    brief.engine.max_speed = 20000;
    return first_failing_table(engine, {property}, brief, "pool");
}

bool fails(const Scene& scene, Engine& engine, Property property) {
    return find(play(scene, engine), property) != nullptr;
}

TEST(Shrink, EveryMutantsSceneStaysFairAndStillFails) {
    for (const Mutant& mutant : all_mutants()) {
        SCOPED_TRACE(mutant.name);
        const auto engine = mutant.make();
        const auto [scene, finding] = first_failing_table(*engine, mutant.caught_by, {engine->declaration()});
        const Shrunk shrunk = shrink(scene, finding, *engine);
        EXPECT_TRUE(is_valid(shrunk.scene));
        EXPECT_TRUE(within(demands_of(shrunk.scene),
                           harder(demands_of(scene), demands_allowed(engine->declaration()))));
        EXPECT_TRUE(fails(shrunk.scene, *engine, finding.property));
        EXPECT_TRUE(play(shrunk.scene, *make_builtin_engine(mutant.solver)).findings.empty());
    }
}

TEST(Shrink, TunnellingNeedsOneBallAndOneOtherThing) {
    const auto step = make_step_engine();
    const auto [scene, finding] = overdriven_pool(*step, Property::tunnelling);
    const Scene small = shrink(scene, finding, *step).scene;
    EXPECT_EQ(small.balls.size() + wall_count(small) + small.pockets.size(), 2);
    EXPECT_LE(top_speed(small), top_speed(scene));
    EXPECT_LT(small.duration, 0.05);
    EXPECT_EQ(shrink(scene, finding, *step).scene, small);
}

TEST(Shrink, EscapeKeepsTheWallThatWasPassed) {
    const auto step = make_step_engine();
    const auto [scene, finding] = overdriven_pool(*step, Property::escape);
    const Scene small = shrink(scene, finding, *step).scene;
    EXPECT_TRUE(fails(small, *step, Property::escape));
    EXPECT_FALSE(fails(small, *make_exact_engine(), Property::escape));
    EXPECT_EQ(small.balls.size(), 1);
    EXPECT_LE(wall_count(small), 2);
}

TEST(Shrink, LeakInATableKeepsAllItsWalls) {
    const auto exact = make_exact_engine();
    Scene scene{.bounds = Box{{-30, -30}, {230, 230}},
                .balls = {{{100, 100}, 10, {301.7, 3.3}}, {{50, 50}, 10}},
                .boxes = {{{200, -30}, {230, 70}}, {{200, 130}, {230, 230}}, {{-30, -30}, {0, 230}}}};
    const Scene small = shrink(scene, play(scene, *exact).findings.at(0), *exact).scene;
    EXPECT_EQ(small.boxes, scene.boxes);
    EXPECT_EQ(small.balls.size(), 1);
}

TEST(Shrink, GameKeepsItsBuiltInTable) {
    const auto step = make_step_engine();
    const auto [scene, finding] = overdriven_pool(*step, Property::tunnelling);
    Declaration game = step->declaration();
    game.table = scene;
    const Shrunk shrunk = shrink(scene, finding, game, [&](const Scene& candidate, const PlayOptions& how) {
        EXPECT_EQ(why_unplayable(candidate, game), std::nullopt);
        return play(candidate, *step, how);
    });
    EXPECT_LE(shrunk.scene.balls.size(), 2);
    EXPECT_EQ(shrunk.scene.bounds, scene.bounds);
}

TEST(Shrink, EffortIsBounded) {
    const auto step = make_step_engine();
    const auto [scene, finding] = overdriven_pool(*step, Property::tunnelling);
    EXPECT_LE(shrink(scene, finding, *step, {.plays = 5}).plays, 5);
    const Finding hang{.property = Property::hang};
    const auto always_hangs = [&](const Scene&, const PlayOptions&) { return Outcome{.findings = {hang}}; };
    EXPECT_EQ(shrink(scene, hang, step->declaration(), always_hangs, {.hangs = 3}).plays, 3);
}

TEST(Shrink, CrashThatTellsNoTimeIsCutDownToo) {
    const auto exact = make_exact_engine();
    const Finding crash{.property = Property::crash};
    const auto dies_on_impact = [&](const Scene& scene, const PlayOptions& how) {
        const Outcome outcome = play(scene, *exact, how);
        return outcome.collisions.ball > 0 ? Outcome{.findings = {crash}} : outcome;
    };
    Scene scene;
    for (std::uint64_t seed = 1; scene.balls.empty() || dies_on_impact(scene, {}).findings.empty(); ++seed) {
        scene = deal_table(*family_named("pool"), seed, {exact->declaration()});
    }
    const Scene small = shrink(scene, crash, exact->declaration(), dies_on_impact).scene;
    EXPECT_EQ(small.balls.size(), 2);
    EXPECT_EQ(wall_count(small), 0);
    EXPECT_LT(small.duration, 0.1);
}

TEST(Shrink, FiveTimeoutsAreEnoughForAHang) {
    const auto exact = make_exact_engine();
    const Finding hang{.property = Property::hang};
    const auto hangs_on_impact = [&](const Scene& scene, const PlayOptions& how) {
        const Outcome outcome = play(scene, *exact, how);
        return outcome.collisions.ball > 0 ? Outcome{.findings = {hang}} : outcome;
    };
    const Scene scene = deal_table(*family_named("pool"), 1, {exact->declaration()});
    EXPECT_EQ(shrink(scene, hang, exact->declaration(), hangs_on_impact, {.hangs = 5}).scene.balls.size(), 2);
}

TEST(Shrink, CrowdComesDownToTheGuiltyPair) {
    const auto mutant = make_builtin_engine("mutant:summed-force");
    Scene scene{.duration = 0.5};
    for (int i = 0; i < 10000; ++i) {
        scene.balls.push_back({{50.0 * (i % 100), 50 * std::floor(i / 100.0)}, 10});
    }
    scene.balls[4321].velocity = {333.3, 12.1};
    scene.balls[4322].mass = 0.3;
    EXPECT_EQ(shrink(scene, play(scene, *mutant).findings.at(0), *mutant).scene.balls.size(), 2);
}

TEST(Shrink, FailedExpectationIsLeftAlone) {
    const auto exact = make_exact_engine();
    const Scene scene{.balls = {{{0, 0}, 1}, {{5, 0}, 1}}, .expect = Expectation{.collisions = 1}};
    EXPECT_EQ(shrink(scene, play(scene, *exact).findings.at(0), *exact).scene, scene);
}

}  // namespace
}  // namespace carom
