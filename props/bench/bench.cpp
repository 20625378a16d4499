#include <carom/core/exact/solver.hpp>
#include <carom/props/bench/plain_loop.hpp>
#include <carom/props/bench/scenes.hpp>
#include <carom/props/families/family.hpp>
#include <carom/props/logs/lines.hpp>
#include <carom/props/model/errors.hpp>
#include <carom/props/play.hpp>
#include <carom/props/search/workers/engine_spec.hpp>

#include <benchmark/benchmark.h>
#include <rapidjson/reader.h>

// What can't be timed through the program: the yardstick, engines with no checks, and the solver alone.
namespace carom {
namespace {

/// Times `play_shot` on one `pool` table after another, dealing included.
template <class PlayShot>
void time_pool(benchmark::State& state, const Declaration& engine, const PlayShot& play_shot) {
    const Family& pool = *family_named("pool");
    const Brief brief{engine};
    Scene scene;
    std::uint64_t seed = 0;
    while (state.KeepRunning()) {
        deal_table(pool, ++seed, brief, scene);
        play_shot(scene, seed);
    }
    state.SetItemsProcessed(state.iterations());
}

void plain_loop(benchmark::State& state) {
    double steps = 0;
    time_pool(state, make_engine({})->declaration(),
              [&](const Scene& scene, std::uint64_t) { steps += play_plain_loop(scene); });
    state.counters["steps"] = {steps, benchmark::Counter::kAvgIterations};
}

void checked(benchmark::State& state, const char* name) {
    const auto engine = make_engine({name});
    Player player(*engine);
    time_pool(state, engine->declaration(), [&](const Scene& scene, std::uint64_t seed) {
        player.play(scene, {.rerun = reruns_in_batch(seed)});
    });
}

void unchecked(benchmark::State& state, const char* name) {
    std::unique_ptr<Engine> engine;
    try {
        engine = make_engine({name});
    } catch (const std::runtime_error& missing) {
        return state.SkipWithError(missing.what());
    }
    std::vector<BallState> frame;
    const auto moves = [](const BallState& ball) { return !ball.sunk && !is_zero(ball.velocity); };
    time_pool(state, engine->declaration(), [&](const Scene& scene, std::uint64_t) {
        engine->load(scene);
        engine->set(0, scene.balls[0].position, scene.shots[0].velocity);
        for (double time = 0; time < scene.duration && (time == 0 || std::ranges::any_of(frame, moves));
             time += scene.physics.step) {
            frame.clear();
            engine->advance(1, scene.physics.step, frame);
        }
    });
}

void gas_solver_alone(benchmark::State& state) {
    const Scene scene = gas_scene(Index(state.range(0)), 0.3);
    ExactSolver<> solver;
    solver.load(scene);
    // Until the grid has melted.
    solver.advance(3);
    const std::uint64_t before = solver.collisions().ball;
    while (state.KeepRunning()) solver.advance(2e4 / double(scene.balls.size()));
    state.SetItemsProcessed(std::int64_t(solver.collisions().ball - before));
}

/// The JSON library alone, with no handler, on the log that CAROM_LOG names.
void parse_log(benchmark::State& state) {
    const char* log = std::getenv("CAROM_LOG");
    if (log == nullptr) return state.SkipWithError("CAROM_LOG isn't set");
    rapidjson::Reader reader;
    rapidjson::BaseReaderHandler<> nothing;
    while (state.KeepRunning()) {
        read_lines(log, [&](std::span<char> line) {
            rapidjson::InsituStringStream stream(line.data());
            return !reader
                        .Parse<rapidjson::kParseInsituFlag | rapidjson::kParseFullPrecisionFlag>(stream,
                                                                                                 nothing)
                        .IsError();
        });
    }
    state.SetItemsProcessed(state.iterations() * std::int64_t(std::filesystem::file_size(log)));
}

BENCHMARK(parse_log)->Iterations(1);
BENCHMARK(plain_loop);
BENCHMARK_CAPTURE(checked, exact, "exact");
BENCHMARK_CAPTURE(checked, step, "step");
BENCHMARK_CAPTURE(unchecked, chipmunk, "chipmunk");
BENCHMARK_CAPTURE(unchecked, box2d, "box2d");
BENCHMARK(gas_solver_alone)->Arg(2000)->Arg(100'000);

}  // namespace
}  // namespace carom

BENCHMARK_MAIN();
