// The entry of the WebAssembly module. Lists cross to core.js as doubles: a count, then that many rows.
#include <carom/core/exact/solver.hpp>
#include <carom/core/game/bot.hpp>
#include <carom/core/game/game.hpp>
#include <carom/core/step/solver.hpp>
#include <carom/props/model/digest.hpp>

namespace carom {
namespace {

/// Each solver keeps a round of its own, since a saved round must replay on one engine.
struct Tables {
    Game<ExactSolver<>> exact;
    Game<StepSolver<>> step;
    bool stepping = false;
    std::vector<double> answer;
};

Tables& tables() {
    static Tables all;
    return all;
}

template <class Act>
auto with_game(Act act) {
    return tables().stepping ? act(tables().step) : act(tables().exact);
}

const double* begin_answer(std::initializer_list<double> numbers) {
    tables().answer = numbers;
    return tables().answer.data();
}

const double* answer(std::initializer_list<double> numbers) {
    tables().answer.insert(tables().answer.end(), numbers);
    return tables().answer.data();
}

const double* answer_scene(const Scene& scene) {
    const Physics& physics = scene.physics;
    const Box bounds = scene.bounds.value_or(Box{});
    const Vec2 home = scene.home.value_or(Vec2{});
    begin_answer({physics.ball_restitution, physics.wall_restitution, physics.drag, physics.stop_speed});
    answer({bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y, double(scene.balls.size())});
    for (const Ball& ball : scene.balls) answer({ball.position.x, ball.position.y, ball.radius});
    answer({double(scene.boxes.size())});
    for (const Box& box : scene.boxes) answer({box.min.x, box.min.y, box.max.x, box.max.y});
    answer({double(scene.pockets.size())});
    for (const Pocket& pocket : scene.pockets) answer({pocket.position.x, pocket.position.y, pocket.radius});
    answer({home.x, home.y, double(scene.shots.size())});
    for (const Shot& shot : scene.shots) answer({shot.velocity.x, shot.velocity.y});
    return answer({scene.duration});
}

}  // namespace

extern "C" {

void carom_deal(double seed) {
    tables().exact.deal(std::uint64_t(seed));
    tables().step.deal(std::uint64_t(seed));
}

void carom_use_step_solver(bool stepping) { tables().stepping = stepping; }

double carom_hardest_shot() { return hardest_shot; }

bool carom_shoot(double x, double y) {
    return with_game([&](auto& game) { return game.shoot({x, y}); });
}

void carom_advance(double seconds) {
    with_game([&](auto& game) { game.advance(seconds); });
}

const double* carom_state() {
    return with_game([](const auto& game) {
        begin_answer({double(game.seed()), double(game.phase()), double(game.score()), pool_balls});
        for (Index i = 0; i < pool_balls; ++i) {
            const BallState& ball = game.balls()[i];
            answer(
                {ball.position.x, ball.position.y, double(ball.sunk), double(game.solver().state(i).sunk)});
        }
        return tables().answer.data();
    });
}

const double* carom_scene() {
    return with_game([](const auto& game) { return answer_scene(game.scene()); });
}

const double* carom_bot_shot() {
    return with_game([](const auto& game) {
        Random random(game.seed(), game.scene().shots.size());
        const Vec2 velocity = bot_shot(game.scene(), game.balls(), random);
        return begin_answer({velocity.x, velocity.y});
    });
}

std::uint64_t carom_digest() {
    return with_game([](const auto& game) {
        std::vector<BallState> balls(pool_balls);
        for (Index i = 0; i < pool_balls; ++i) balls[i] = game.solver().state(i);
        return digest_of(game.solver().time(), balls);
    });
}

}  // extern "C"

}  // namespace carom
