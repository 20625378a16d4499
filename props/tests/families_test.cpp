#include <carom/core/game/pool_table.hpp>
#include <carom/core/scene/transform.hpp>
#include <carom/props/bench/scenes.hpp>
#include <carom/props/families/family.hpp>
#include <carom/props/model/validity.hpp>
#include <carom/props/tests/lawful_play.hpp>

#include <cstdlib>
#include <map>
#include <set>

namespace carom {
namespace {

template <class Visit>
void for_each_table(const Brief& brief, std::uint64_t seeds, const Visit& visit) {
    for (const Family* family : all_families()) {
        if (!runs_by_default(*family, brief)) continue;
        for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
            SCOPED_TRACE(std::string(family->name) + " " + std::to_string(seed));
            visit(deal_table(*family, seed, brief));
        }
    }
}

Scene small_table() {
    Scene table = walled_room({300, 200});
    table.bounds = grown(*table.bounds, 200);
    table.physics.drag = 1;
    table.balls = {{{50, 50}, 8}, {{150, 50}, 9, {}, 2}, {{250, 50}, 9, {}, 2}};
    return table;
}

TEST(Families, EveryTableIsValidAndPlayableOnAnyEngine) {
    const std::vector<Declaration> engines{make_exact_engine()->declaration(),
                                           make_step_engine()->declaration(),
                                           {.name = "bare"},
                                           {.name = "one ball", .step = 1.0 / 60, .max_balls = 1},
                                           {.name = "game", .table = small_table(), .max_balls = 6}};
    for (const Declaration& engine : engines) {
        for_each_table({engine}, 40, [&](const Scene& scene) {
            const auto flaw = find_flaw(scene);
            EXPECT_FALSE(flaw) << flaw->place << ": " << flaw->cause;
            EXPECT_EQ(why_unplayable(scene, engine), std::nullopt);
            EXPECT_FALSE(scene.balls.empty());
            if (engine.step) {
                EXPECT_EQ(scene.physics.step, *engine.step);
            }
        });
    }
}

TEST(Families, OrdinaryFamiliesGiveASteppingEngineItsUsualStepSizesAndMasses) {
    const Brief brief{make_step_engine()->declaration()};
    const std::set<std::string_view> far_from_usual{"sizes", "steps"};
    for (const Family* family : all_families()) {
        if (!runs_by_default(*family, brief) || far_from_usual.contains(family->name)) continue;
        for (std::uint64_t seed = 1; seed <= 40; ++seed) {
            const Scene scene = deal_table(*family, seed, brief);
            EXPECT_EQ(scene.physics.step, 1.0 / 240) << family->name;
            for (const Ball& ball : scene.balls) {
                EXPECT_TRUE(ball.radius >= 10 && ball.radius <= 40 && ball.mass >= 1 && ball.mass <= 4)
                    << family->name;
            }
        }
    }
}

TEST(Families, NoBallTravelsMoreRadiiInAStepThanTheEngineDeclared) {
    Brief brief{make_step_engine()->declaration()};
    brief.engine.max_speed = 300;
    double fastest = 0;
    for_each_table(brief, 40, [&](const Scene& scene) {
        const auto note = [&](Vec2 velocity) {
            fastest = std::max(fastest, length(velocity));
            EXPECT_LE(length(velocity) * scene.physics.step / smallest_radius(scene), 300.001 / 240 / 10);
        };
        for (const Shot& shot : scene.shots) note(shot.velocity);
        for (const Ball& ball : scene.balls) note(ball.velocity);
    });
    EXPECT_NEAR(fastest, 300, 1e-9);
}

TEST(Families, SteppingEngineIsTakenFarBeyondTheOrdinaryTable) {
    std::map<std::string, double> most;
    for_each_table({make_step_engine()->declaration()}, 100, [&](const Scene& scene) {
        for (const auto& [name, value] :
             std::map<std::string, double>{{"balls", scene.balls.size()},
                                           {"walls", wall_count(scene)},
                                           {"shots", scene.shots.size()},
                                           {"step", scene.physics.step},
                                           {"rate", 1 / scene.physics.step},
                                           {"radius", scene.balls[0].radius},
                                           {"place", length(scene.balls[0].position)},
                                           {"frames", scene.duration / scene.physics.step}}) {
            most[name] = std::max(most[name], value);
        }
    });
    for (const auto& [name, least] : std::map<std::string, double>{{"balls", 1024},
                                                                   {"walls", 256},
                                                                   {"shots", 64},
                                                                   {"step", 0.03},
                                                                   {"rate", 1000},
                                                                   {"radius", 256},
                                                                   {"place", 1e8},
                                                                   {"frames", 65536}}) {
        EXPECT_GT(most[name], least) << name;
    }
}

TEST(Families, GivenTableKeepsItsWallsAndItsBallsInsideThem) {
    const Scene table = small_table();
    for_each_table({make_exact_engine()->declaration(), table}, 40, [&](const Scene& scene) {
        EXPECT_EQ(why_unplayable(scene, {.table = table}), std::nullopt);
        for (const Ball& ball : scene.balls) EXPECT_TRUE(contains({{0, 0}, {300, 200}}, ball.position));
    });
}

TEST(Families, NoBallIsDealtBeyondThinWallsOrAFenceThatItCannotPass) {
    Scene table{.bounds = {{{-300, -300}, {400, 400}}}, .balls = std::vector<Ball>(6, {{20, 20}, 10})};
    table.bars = {{{0, 0}, {60, 0}}, {{0, 0}, {0, 100}}, {{0, 100}, {60, 100}}};
    for (int post = 0; post <= 6; ++post) {
        table.bars.push_back({{60, 100.0 * post / 6}, {60, 100.0 * post / 6}});
    }
    table.pockets = {{{0, 0}, 15}};
    for (const double scale : {1e-3, 1.0, 50.0}) {
        const Brief brief =
            brief_of(make_exact_engine()->declaration(), transformed(table, {.scale = scale}), {});
        for_each_table(brief, 60, [&](const Scene& scene) {
            for (const Ball& ball : scene.balls) {
                EXPECT_TRUE(contains({{0, 0}, {60, 100}}, ball.position / scale));
            }
        });
    }
}

TEST(Families, ExtremesSpanOrdersOfMagnitude) {
    const Brief brief{make_exact_engine()->declaration()};
    std::map<std::string, std::set<int>> decades;
    for (std::uint64_t seed = 1; seed <= 1000; ++seed) {
        const Scene scene = deal_table(*family_named("extremes"), seed, brief);
        const Physics& physics = scene.physics;
        for (const auto& [name, value] : std::map<std::string, double>{
                 {"step", physics.step},
                 {"drag by step", physics.drag * physics.step},
                 {"stop speed", physics.stop_speed},
                 {"gravity", length(physics.gravity)},
                 {"stiffness", scene.springs.empty() ? 0 : scene.springs[0].stiffness},
                 {"radius", scene.balls[0].radius},
                 {"mass ratio", scene.balls[0].mass / scene.balls.back().mass}}) {
            if (value > 0) decades[name].insert(int(std::floor(std::log10(value))));
        }
    }
    EXPECT_EQ(decades.size(), 7);
    for (const auto& [name, seen] : decades) EXPECT_GE(seen.size(), 4) << name;
    EXPECT_EQ(*decades["drag by step"].rbegin(), 1);
}

TEST(Families, GivenTableWithAGapIsFoundToLeak) {
    Scene table = small_table();
    table.boxes[3].min.y = 30;
    table.bounds->max.x = 340;
    const auto engine = make_exact_engine();
    int escapes = 0;
    for_each_table({engine->declaration(), table}, 40, [&](const Scene& scene) {
        escapes += find(play(scene, *engine, {.rerun = false}), Property::escape) != nullptr ? 1 : 0;
    });
    EXPECT_GT(escapes, 0);
}

TEST(Families, PoolIsOneShotOnTheGamesTable) {
    const Scene scene = deal_table(*family_named("pool"), 5, {make_exact_engine()->declaration()});
    EXPECT_EQ(scene.balls.size(), 11U);
    EXPECT_EQ(scene.boxes.size(), 6U);
    EXPECT_EQ(scene.pockets.size(), 6U);
    ASSERT_EQ(scene.shots.size(), 1U);
    EXPECT_NEAR(length(scene.shots[0].velocity), 625, 425);
}

// CAROM_SEEDS makes a soak of it. The seeds take the scales from 0.001 to 1000 in turn.
TEST(Families, ExactSolverHoldsAtAnyScale) {
    const char* wanted = std::getenv("CAROM_SEEDS");
    const std::uint64_t seeds = wanted != nullptr ? std::stoull(wanted) : 70;
    const auto engine = make_exact_engine();
    Player player(*engine);
    for (const Family* family : all_families()) {
        const bool costly = family->name == "pile" || family->name == "gas";
        double deepest = 0;
        for (std::uint64_t seed = 1; seed <= (costly ? seeds / 10 : seeds); ++seed) {
            const double scale = std::pow(10, int(seed % 7) - 3);
            const Scene scene =
                transformed(deal_table(*family, seed, {engine->declaration()}), {.scale = scale});
            const Outcome& outcome = player.play(scene, {.rerun = reruns_in_batch(seed)});
            for (const Finding& finding : outcome.findings) {
                ADD_FAILURE() << family->name << " " << seed << ": " << finding.message;
            }
            deepest = std::max(deepest, outcome.strain[Property::overlap]);
        }
        EXPECT_LE(deepest, 1) << family->name;
    }
}

}  // namespace
}  // namespace carom
