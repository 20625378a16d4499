#include <carom/core/step/table.hpp>

#include <carom/core/scene/forces.hpp>

namespace carom {

void StepTable::load(const Scene& loaded) {
    scene = &loaded;
    forced = has_forces(loaded);
    states.assign(loaded.balls.size(), {});
    marks.assign(loaded.balls.size(), {});
    awake.clear();
    list_colliders(loaded, colliders);
    walls = wall_count(loaded);
    neighbours.reset(loaded, 4 * smallest_radius(loaded));
    for_each_forced_ball(loaded, [&](Index ball) { marks[ball].forced = true; });
    for (Index ball = 0; ball < ball_count(loaded); ++ball) {
        set(ball, loaded.balls[ball].position, loaded.balls[ball].velocity);
    }
}

void StepTable::set(Index ball, Vec2 position, Vec2 velocity) {
    states[ball] = {position, velocity};
    renew_fat_box(ball);
    move(ball, {});
}

void StepTable::renew_fat_box(Index ball) {
    const Vec2 position = states[ball].position;
    const double radius = scene->balls[ball].radius;
    marks[ball].roamed = {};
    // The spare hundredth covers the rounding in the sum of its moves.
    marks[ball].leeway = 0.99 * radius;
    if (is_finite(position)) neighbours.set_fat_box(ball, grown({position, position}, 2 * radius));
}

void StepTable::apply_forces(double dt) {
    // All pulls are found before any is felt, or the order of the springs would matter.
    kicks.resize(states.size());
    for (Index ball = 0; ball < states.size(); ++ball) {
        kicks[ball] = scene->physics.gravity + scene->balls[ball].acceleration;
    }
    for (const Spring& spring : scene->springs) {
        const BallState& a = states[spring.a];
        const BallState& b = states[spring.b];
        if (a.sunk || b.sunk) continue;
        const Vec2 force = pull_of(spring, b.position - a.position, b.velocity - a.velocity).force();
        kicks[spring.a] += force / scene->balls[spring.a].mass;
        kicks[spring.b] -= force / scene->balls[spring.b].mass;
    }
    for (Index ball = 0; ball < states.size(); ++ball) {
        if (states[ball].sunk || !marks[ball].forced) continue;
        states[ball].velocity += dt * kicks[ball];
        wake(ball);
    }
}

void StepTable::sink(Index ball) {
    states[ball] = {.sunk = true};
    marks[ball].moved = false;
    neighbours.remove(ball);
}

}  // namespace carom
