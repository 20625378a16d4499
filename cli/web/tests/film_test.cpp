#include <carom/cli/web/film/camera.hpp>
#include <carom/cli/web/film/totals.hpp>
#include <carom/props/engines/builtin.hpp>
#include <carom/props/families/family.hpp>

#include <gtest/gtest.h>

namespace carom::web {
namespace {

Film film_of(const Scene& scene, Engine& engine, double focus = 0, std::size_t size = 1'000'000) {
    Camera camera(scene, engine.declaration(), focus, size);
    play(scene, engine, {.rerun = false, .recorder = &camera});
    return std::move(camera).develop();
}

/// Compares the film with the engine's own state, which a run that ends at `time` gives.
void expect_true_at(const Film& film, Scene scene, Engine& engine, double time) {
    scene.duration = time;
    const Outcome outcome = play(scene, engine, {.rerun = false});
    for (Index i = 0; i < ball_count(scene); ++i) {
        const auto key = key_at(film.tracks[i], outcome.time);
        ASSERT_EQ(!key, outcome.balls[i].sunk) << "ball " << i << " at " << time;
        if (!key) continue;
        const double blur = scene.balls.size() > 200 ? 0.05 : 0.005;
        EXPECT_LE(length(key->position - outcome.balls[i].position), blur * scene.balls[i].radius)
            << "ball " << i << " at " << time;
    }
}

/// One ball between two walls, which it meets at 0.5 s and then once a second.
Scene shuttle(double duration) {
    return {.balls = {{{0, 0}, 10, {100, 0}}},
            .boxes = {{{60, -50}, {90, 50}}, {{-90, -50}, {-60, 50}}},
            .duration = duration};
}

TEST(Film, StaysWithinItsBlurOfTheMotionInEveryFamily) {
    for (const char* name : {"exact", "step"}) {
        const auto engine = make_builtin_engine(name);
        const Brief brief{engine->declaration()};
        for (const Family* family : all_families()) {
            if (!runs_by_default(*family, brief)) continue;
            SCOPED_TRACE(std::string(name) + " " + std::string(family->name));
            const Scene scene = deal_table(*family, 1, brief);
            const Film film = film_of(scene, *engine);
            for (const double share : {0.137, 0.519, 0.883}) {
                expect_true_at(film, scene, *engine, share * film.to);
            }
        }
    }
}

TEST(Film, StraightFlightNeedsOnlyItsEnds) {
    const Film film = film_of(shuttle(10), *make_step_engine());
    EXPECT_EQ(film.impacts.size(), 10U);
    EXPECT_LE(film.tracks[0][0].keys.size(), 2 + 2 * film.impacts.size());
}

TEST(Film, ForcesAreNotTakenForImpacts) {
    const Scene scene{.physics = {.drag = 0.5, .gravity = {0, 1000}},
                      .balls = {{{0, 0}, 10}, {{130, 0}, 10}},
                      .springs = {{0, 1, 100, 40, 1}},
                      .duration = 2};
    EXPECT_TRUE(film_of(scene, *make_step_engine()).impacts.empty());
}

TEST(Film, TooLongAMotionKeepsTheTimeAroundItsFocus) {
    const Scene scene = shuttle(300);
    for (const char* name : {"exact", "step"}) {
        const auto engine = make_builtin_engine(name);
        const Film film = film_of(scene, *engine, 200, 60);
        EXPECT_NEAR(film.from, 190, 2);
        EXPECT_NEAR(film.to, 210, 2);
        EXPECT_NEAR(film.scene_end, 300, 1e-9);
        EXPECT_LE(size_of(film), 62U);
        for (const double time : {film.from + 0.01, 200.2, film.to - 0.01}) {
            expect_true_at(film, scene, *engine, time);
        }
    }
}

TEST(Film, BallPutBackDoesNotSlideFromThePocket) {
    const Scene scene{.physics = {.drag = 1, .stop_speed = 4},
                      .balls = {{{0, 0}, 10, {200, 0}}},
                      .pockets = {{{100, 0}, 20}},
                      .home = Vec2{0, 50},
                      .shots = {{0, {0, 30}, 2}}};
    for (const char* name : {"exact", "step"}) {
        const Track track = film_of(scene, *make_builtin_engine(name)).tracks[0];
        ASSERT_EQ(track.size(), 2U);
        EXPECT_EQ(track[0].fate, Fate::sunk);
        EXPECT_FALSE(key_at(track, 1.5));
        EXPECT_EQ(track[1].keys.front().position, scene.home);
    }
}

TEST(Totals, EnergyOfAnElasticDropIsLevel) {
    const Scene scene{.physics = {.gravity = {0, 1000}},
                      .balls = {{{0, 0}, 10, {}, 2}},
                      .boxes = {{{-50, 110}, {50, 150}}},
                      .duration = 3};
    const Totals totals = totals_of({.scene = scene, .film = film_of(scene, *make_exact_engine())}, 100);
    ASSERT_GT(totals.energy.size(), 100U);
    for (const double energy : totals.energy) EXPECT_NEAR(energy, 2 * 1000 * 100, 100);
}

}  // namespace
}  // namespace carom::web
