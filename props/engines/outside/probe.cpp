#include <carom/props/engines/outside/probe.hpp>
#include <carom/props/geometry/distance.hpp>
#include <carom/props/model/errors.hpp>

namespace carom {
namespace {

/// No two numbers are alike, so that no mix-up of them can cancel out.
Scene plain_room() {
    Scene room;
    room.bounds = Box{{0, 0}, {800, 520}};
    room.boxes = {{{0, 0}, {60, 520}}, {{730, 0}, {800, 520}}, {{0, 0}, {800, 50}}, {{0, 440}, {800, 520}}};
    room.balls = {{.position = {310, 190}, .radius = 20}};
    return room;
}

/// Moves ball 0 to the most open of a few places on the straight ways from its own, so never out of the
/// table.
void move_into_the_open(Scene& table) {
    Ball& ball = table.balls[0];
    const double stride = ball.radius / 2;
    for (const Vec2 heading : {Vec2{1, 0}, Vec2{-1, 0}, Vec2{0, 1}, Vec2{0, -1}}) {
        for (Vec2 place = ball.position; is_on_cloth(table, place); place += stride * heading) {
            const double room = probe_clearance(table, ball.position);
            if (room > 6 * ball.radius) return;
            if (probe_clearance(table, place) < std::min(room, 0.0) - stride / 2) break;
            if (probe_clearance(table, place) > room) ball.position = place;
            if (length(place - ball.position) > 12 * ball.radius) break;
        }
    }
}

}  // namespace

Scene probe_table(const Declaration& engine) {
    Scene table = engine.table.value_or(plain_room());
    table.physics.step = engine.step.value_or(table.physics.step);
    if (!engine.table) engine.restitution.fit(table.physics);
    table.shots.clear();
    table.expect.reset();
    table.balls.resize(1);
    table.balls[0].velocity = {};
    move_into_the_open(table);
    return table;
}

double probe_speed(const Scene& table, const Declaration& engine) {
    const Physics& physics = table.physics;
    const double radius = table.balls[0].radius;
    const double way = 4 * radius;
    const double enough = 2 * std::max(physics.stop_speed, engine.tolerance.bounce_threshold) +
                          physics.drag * way + std::sqrt(2 * physics.deceleration * way);
    return std::min(std::max(radius / 25 / physics.step, enough), engine.max_speed);
}

double probe_clearance(const Scene& scene, Vec2 centre) {
    double nearest = infinity;
    for (Index wall = 0; wall < wall_count(scene); ++wall) {
        nearest = std::min(nearest, distance_to_wall(scene, wall, centre));
    }
    for (std::size_t i = 1; i < scene.balls.size(); ++i) {
        nearest = std::min(nearest, length(centre - scene.balls[i].position) - scene.balls[i].radius);
    }
    return nearest - scene.balls[0].radius;
}

bool is_on_cloth(const Scene& scene, Vec2 centre) {
    const auto is_near = [&](const Pocket& pocket) {
        return length(centre - pocket.position) < pocket.radius + scene.balls[0].radius;
    };
    return (!scene.bounds || contains(*scene.bounds, centre)) && std::ranges::none_of(scene.pockets, is_near);
}

std::optional<Vec2> first_wall_touch(const Scene& scene, Vec2 heading) {
    Vec2 place = scene.balls[0].position;
    // Striding by the clearance can't pass a wall, and closes in quickly on one that is met squarely.
    for (int strides = 0; strides < 1000 && is_on_cloth(scene, place); ++strides) {
        const double room = probe_clearance(scene, place);
        if (room < 1e-6 * scene.balls[0].radius) return place;
        place += std::min(room, 2 * scene.balls[0].radius) * heading;
    }
    return std::nullopt;
}

std::vector<BallState> watch_first_ball(Engine& engine, const Scene& scene, int frames,
                                        std::optional<Vec2> shot) {
    std::vector<BallState> states;
    engine.load(scene);
    if (shot) engine.set(0, scene.balls[0].position, *shot);
    engine.advance(frames, scene.physics.step, states);

    std::vector<BallState> first;
    for (std::size_t i = 0; i < states.size(); i += scene.balls.size()) first.push_back(states[i]);
    // An engine may stop early once all is at rest.
    if (!first.empty()) first.resize(frames, first.back());
    const auto is_lost = [](const BallState& ball) {
        return !ball.sunk && !(is_finite(ball.position) && is_finite(ball.velocity));
    };
    if (first.empty() || std::ranges::any_of(first, is_lost)) {
        throw EngineFailure(Property::finite, "The engine gave nothing to measure.");
    }
    return first;
}

}  // namespace carom
