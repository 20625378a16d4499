#include <carom/fuzz/input.hpp>
#include <carom/fuzz/mutator.hpp>
#include <carom/fuzz/strain_map.hpp>
#include <carom/fuzz/subject.hpp>
#include <carom/props/engines/builtin.hpp>
#include <carom/props/families/family.hpp>
#include <carom/props/files/disk.hpp>
#include <carom/props/files/scene_file.hpp>
#include <carom/props/play.hpp>
#include <carom/props/search/edit/demands.hpp>

#include <gtest/gtest.h>

#include <utility>

namespace carom {
namespace {

/// The scenes of a long chain of mutations, each passed through the fuzzer's format.
std::vector<Scene> mutated_scenes(const Declaration& engine, const Room& room = {}) {
    std::vector<Scene> scenes;
    Scene raw;
    for (std::uint64_t seed = 0; seed < (room.extreme ? 20000 : 3000); ++seed) {
        if (seed % 50 == 0) raw = {};
        mutate_raw_scene(raw, engine, room, seed);
        raw = decode_raw_scene(encode_raw_scene(raw));
        if (const auto scene = realise(raw, engine, room)) scenes.push_back(*scene);
    }
    return scenes;
}

TEST(FuzzSeeds, HoldOnBothSolvers) {
    int played = 0;
    for (const auto& file : std::filesystem::directory_iterator(CAROM_SOURCE_DIR "/corpus/fuzz/scenes")) {
        for (const auto make : {make_exact_engine, make_step_engine}) {
            const auto engine = make();
            const Scene scene =
                realise(decode_raw_scene(read_file(file, 4096)), engine->declaration()).value();
            const Outcome outcome = play(scene, *engine);
            EXPECT_TRUE(outcome.findings.empty()) << file;
            EXPECT_GT(outcome.collisions.ball + outcome.collisions.wall, 0) << file;
            ++played;
        }
    }
    EXPECT_GE(played, 12);
}

TEST(FuzzInput, RawSceneSurvivesEncoding) {
    for (const Scene& scene : mutated_scenes(engine_without_limits())) {
        EXPECT_EQ(decode_raw_scene(encode_raw_scene(scene)), scene);
    }
}

TEST(FuzzInput, AnyBytesGiveAFairSceneOrNone) {
    const Declaration engine = make_step_engine()->declaration();
    Random random(1);
    int scenes = 0;
    for (int i = 0; i < 6000; ++i) {
        std::string bytes(1, '\x01');
        for (int size = random.integer(0, 1500); size > 0; --size) bytes += char(random.next());
        const auto scene = realise(decode_raw_scene(bytes), engine);
        if (!scene) continue;
        ++scenes;
        EXPECT_TRUE(within(demands_of(*scene), demands_allowed(engine))) << scene_text(*scene);
    }
    EXPECT_GT(scenes, 100);
}

TEST(Mutator, StaysWithinWhatAPlainEngineDeclares) {
    const Declaration plain{.max_speed = 300, .max_balls = 3};
    const std::vector<Scene> scenes = mutated_scenes(plain);
    EXPECT_GT(scenes.size(), 2000);
    for (const Scene& scene : scenes) {
        EXPECT_TRUE(features_of(scene).empty() && within(demands_of(scene), demands_allowed(plain)))
            << scene_text(scene);
    }
}

TEST(Mutator, TakesTheExactSolverToExtremes) {
    const Subject subject = engine_subject({}, false);
    const std::vector<Scene> scenes = mutated_scenes(subject.engine, subject.room);
    const auto some = [&](const auto& holds) { return std::any_of(scenes.begin(), scenes.end(), holds); };
    EXPECT_TRUE(some([](const Scene& scene) { return scene.physics.drag * scene.physics.step > 6; }));
    EXPECT_TRUE(some([](const Scene& scene) { return scene.physics.step > 0.2; }));
    EXPECT_TRUE(some([](const Scene& scene) { return mass_ratio(scene) > 1e5; }));
    EXPECT_TRUE(some([](const Scene& scene) { return length(scene.physics.gravity) > 1e5; }));
    EXPECT_TRUE(some([](const Scene& scene) { return smallest_radius(scene) < 0.1; }));
}

TEST(Mutator, KeepsAGamesBallsOnItsCloth) {
    Declaration game = make_exact_engine()->declaration();
    game.table = deal_table(*family_named("pool"), 1, {game});
    game.table->bounds = grown(game.table->bounds.value(), 200);
    const std::vector<Scene> scenes = mutated_scenes(game);
    EXPECT_GT(scenes.size(), 1000);
    for (const Scene& scene : scenes) {
        for (const Ball& ball : scene.balls) EXPECT_TRUE(contains({{-30, -30}, {830, 470}}, ball.position));
    }
}

TEST(Mutator, MakesBallsTouchToWithinRounding) {
    const std::vector<Scene> scenes = mutated_scenes(make_exact_engine()->declaration());
    const auto has_touch = [](const Scene& scene) {
        const Ball& first = scene.balls.front();
        return std::ranges::any_of(scene.balls, [&](const Ball& other) {
            return std::abs(length(first.position - other.position) - first.radius - other.radius) < 1e-12;
        });
    };
    EXPECT_GT(std::count_if(scenes.begin(), scenes.end(), has_touch), 100);
}

TEST(StrainMap, NearerToAViolationIsNewCoverage) {
    std::size_t last = strain_level(0);
    for (const double strain : {1e-12, 1e-6, 0.01, 0.1, 0.5, 0.9, 0.95, 1.0}) {
        EXPECT_GT(strain_level(strain), std::exchange(last, strain_level(strain)));
    }
    EXPECT_EQ(strain_level(infinity), strain_levels - 1);
}

}  // namespace
}  // namespace carom
