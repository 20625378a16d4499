#include <carom/core/exact/world.hpp>

#include <carom/core/scene/forces.hpp>

namespace carom::exact {

void World::load(const Scene& loaded, double rate) {
    scene = &loaded;
    const Physics& physics = loaded.physics;
    forced = has_forces(loaded);
    straight = !forced && physics.deceleration == 0;
    base = {0, straight ? physics.drag : 0};
    now = 0;
    own_step = share_of_step(physics.step, rate, widest_step);
    // Drag time has an end, near which it loses its digits.
    horizon = std::min(0x1p14 * own_step, base.drag > 0 ? (1 - 0x1p-16) / base.drag : infinity);
    least_radius = smallest_radius(loaded);
    creep = skin * least_radius / horizon;
    moving = 0;
    collisions = {};
    disks.resize(loaded.balls.size());
    details.resize(loaded.balls.size());
    for (Index ball = 0; ball < disks.size(); ++ball) {
        const Ball& given = loaded.balls[ball];
        disks[ball] = {{given.position, given.velocity}, given.radius};
        details[ball] = {.mass = given.mass};
        moving += int(!is_zero(given.velocity));
    }
    if (forced) for_each_forced_ball(loaded, [&](Index ball) { details[ball].forced = true; });
    surroundings.reset(loaded, usual_fat_box_width * least_radius);
    if (!surroundings.is_small()) {
        for (Index ball = 0; ball < disks.size(); ++ball) surroundings.put(ball, box_of(ball));
    }
    list_colliders(loaded, colliders);
    walls = wall_count(loaded);
}

void World::restart_time(double seconds) {
    base.start = seconds;
    if (now == 0) return;
    const double pace = base.pace_at(now);
    moving = 0;
    for (Index ball = 0; ball < disks.size(); ++ball) {
        Path& path = disks[ball].path;
        path = {position(ball), pace * velocity(ball), path.acceleration};
        details[ball].end -= now;
        moving += int(!is_zero(path.velocity));
        Crowding& crowding = details[ball].crowding;
        crowding.until = (crowding.until - now) / pace;
        crowding.jam = (crowding.jam - now) / pace;
    }
    now = 0;
}

}  // namespace carom::exact
