#include <carom/core/exact/flight.hpp>

#include <carom/core/exact/crowding.hpp>

namespace carom::exact {
namespace {

/// The stop rule waits for a pile-up to pass. Otherwise a heavy ball that nudges a light one would start and
/// stop it without end.
double earliest_stop(const World& world, Index ball) {
    return in_pile_up(world, ball) ? world.details[ball].crowding.until : world.now;
}

double stop_speed_of(const World& world) { return std::max(world.scene->physics.stop_speed, least_speed); }

void plan_straight(World& world, Index ball) {
    const double drag = world.base.drag;
    const double stop_speed = stop_speed_of(world);
    const double speed_squared = length_squared(world.disks[ball].path.velocity);
    if (drag == 0 && speed_squared >= square(stop_speed)) return;
    const double slow_from = drag > 0 ? (1 - stop_speed / std::sqrt(speed_squared)) / drag : 0;
    world.details[ball].end = std::max(slow_from, earliest_stop(world, ball));
    world.details[ball].stops = true;
}

/// When friction, steady over the time, brings the ball to rest against a weaker force.
double time_to_halt(Vec2 velocity, Vec2 force, double deceleration) {
    const double spare = square(deceleration) - length_squared(force);
    if (spare <= 0) return infinity;
    const double push = dot(velocity, force);
    const double root = std::sqrt(square(push) + spare * length_squared(velocity));
    return push > 0 ? (push + root) / spare : length_squared(velocity) / (root - push);
}

}  // namespace

void Flight::load(const Scene& scene) {
    springs.load(scene);
    rate_ = std::max(springs.rate(), scene.physics.drag);
    tick_ = share_of_step(scene.physics.step, rate_, widest_tick);
}

void Flight::plan_move(World& world, Index ball) const {
    if (world.straight) return plan_straight(world, ball);
    world.details[ball].forced ? plan_forced(world, ball) : plan_coasting(world, ball);
}

void Flight::plan_coasting(World& world, Index ball) const {
    const Physics& physics = world.scene->physics;
    Detail& detail = world.details[ball];
    const Vec2 velocity = world.disks[ball].path.velocity;
    const double speed = length(velocity);
    // The implicit midpoint rule.
    const double braking = (physics.deceleration + physics.drag * speed) / (1 + physics.drag * tick_ / 2);
    const double excess = speed - stop_speed_of(world);
    const double halt_in = braking > 0 ? speed / braking : infinity;
    const double slow_in = excess < 0 ? 0 : excess / speed * halt_in;
    const double stop =
        std::min(world.now + halt_in, std::max(world.now + slow_in, earliest_stop(world, ball)));
    detail.end = physics.drag > 0 ? std::min(stop, world.now + tick_) : stop;
    detail.stops = detail.end == stop;
    world.accelerate(ball, -braking * direction(velocity));
}

void Flight::plan_forced(World& world, Index ball) const {
    const Physics& physics = world.scene->physics;
    Detail& detail = world.details[ball];
    const Vec2 force =
        physics.gravity + world.scene->balls[ball].acceleration + springs.force_on(ball) / detail.mass;
    if (physics.drag == 0 && physics.deceleration == 0) return world.accelerate(ball, force);

    const Vec2 velocity = world.disks[ball].path.velocity;
    if (is_zero(velocity) && length(force) <= physics.deceleration) return;
    // On the way to a stop, drag acts at half the speed.
    const double halt_in = time_to_halt(velocity, force - physics.drag / 2 * velocity, physics.deceleration);
    if (!(halt_in > tick_)) {
        detail.stops = true;
        detail.end = halt_in > 0 ? world.now + halt_in : world.now;
        if (halt_in > 0) world.accelerate(ball, -velocity / halt_in);
        return;
    }
    // The implicit midpoint rule: friction opposes the mean velocity of the tick, so it never adds energy.
    const Vec2 unbraked = velocity + tick_ / 2 * force;
    const Vec2 friction = std::min(physics.deceleration, 2 * length(unbraked) / tick_) * direction(unbraked);
    world.accelerate(ball, (force - friction - physics.drag * velocity) / (1 + physics.drag * tick_ / 2));
    detail.end = world.now + tick_;
}

}  // namespace carom::exact
