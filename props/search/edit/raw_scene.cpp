#include <carom/core/broadphase/fixture_tree.hpp>
#include <carom/props/families/given_table.hpp>
#include <carom/props/model/validity.hpp>
#include <carom/props/search/edit/erase.hpp>
#include <carom/props/search/edit/raw_scene.hpp>

#include <utility>

namespace carom {
namespace {

bool is_stepping(const Declaration& engine) { return !engine.supports.has(Feature::continuous); }

double clamped(double value, Range range) {
    return value > range.low ? std::min(value, range.high) : range.low;
}

Vec2 capped(Vec2 vector, double most) {
    const double size = length(vector);
    return size > most ? most / size * vector : vector;
}

template <class Part>
void keep_at_most(std::vector<Part>& parts, std::size_t most) {
    parts.resize(std::min(parts.size(), most));
}

void drop_the_excess(Scene& scene, const Declaration& engine, const Room& room) {
    const Index most =
        std::min(room.balls, engine.max_balls.value_or(engine.table ? ball_count(*engine.table) : no_index));
    const Index balls = ball_count(scene);
    std::erase_if(scene.shots, [&](const Shot& shot) { return shot.ball >= balls; });
    std::erase_if(scene.springs, [&](const Spring& spring) {
        return std::max(spring.a, spring.b) >= balls || spring.a == spring.b;
    });
    if (balls > most) erase_balls(scene, engine, [&](Index ball) { return ball >= most; });
    const auto allow = [&](auto& parts, bool supported) { keep_at_most(parts, supported ? room.parts : 0); };
    allow(scene.boxes, true);
    allow(scene.shots, true);
    allow(scene.bars, engine.supports.has(Feature::bars));
    allow(scene.pockets, engine.supports.has(Feature::pockets));
    allow(scene.springs, engine.supports.has(Feature::springs));
}

void drop_missing_features(Scene& scene, Features supports) {
    Physics& physics = scene.physics;
    if (!supports.has(Feature::drag)) physics.drag = 0;
    if (!supports.has(Feature::stop_speed)) physics.stop_speed = 0;
    if (!supports.has(Feature::deceleration)) physics.deceleration = 0;
    if (!supports.has(Feature::gravity)) physics.gravity = {};
    for (Ball& ball : scene.balls) {
        if (!supports.has(Feature::radii)) ball.radius = scene.balls.front().radius;
        if (!supports.has(Feature::masses)) ball.mass = scene.balls.front().mass;
        if (!supports.has(Feature::acceleration)) ball.acceleration = {};
    }
}

Range extreme_range_of(Quantity quantity, const Scene& scene, const Declaration& engine, const Room& room) {
    const double strongest =
        most_exact_pull * clamped(smallest_radius(scene), {0.01, 300}) / square(scene.physics.step);
    if (quantity == Quantity::ball_radius) return {0.01, 300};
    if (quantity == Quantity::mass) return {1e-4, 1e4};
    if (quantity == Quantity::force) return {-strongest, strongest};
    if (quantity == Quantity::friction) return {0, strongest};
    if (quantity == Quantity::spring) return {0, max_magnitude};
    return range_of(quantity, engine, room);
}

/// Drag and springs that no step could follow would test the step and not the engine.
void soften_forces(Scene& scene, const Declaration& engine, const Room& room) {
    Physics& physics = scene.physics;
    const double fastest = (room.extreme ? most_exact_rate : most_stepped_rate) / physics.step;
    physics.drag = std::min(physics.drag, room.extreme ? fastest : 10);
    physics.stop_speed = std::min(physics.stop_speed, room.extreme ? engine.max_speed : 20);
    for (Spring& spring : scene.springs) {
        const Ball& a = scene.balls[spring.a];
        const Ball& b = scene.balls[spring.b];
        spring.length = std::min(spring.length, range_of(Quantity::spring, engine, room).high);
        const double mass = std::min(a.mass, b.mass);
        const double stretch = std::abs(length(a.position - b.position) - spring.length);
        const double rate = room.extreme ? fastest : std::min(fastest, engine.max_speed / 4 / (stretch + 1));
        spring.stiffness = std::min(spring.stiffness, mass * square(rate));
        spring.damping = std::min(spring.damping, mass * rate);
    }
}

void shape_walls(Scene& scene, const Declaration& engine) {
    const double least = is_stepping(engine) ? stepping::thickness : 1e-3;
    for (Box& box : scene.boxes) {
        box = box_around(box.min, box.max);
        box.max = upper(box.max, box.min + Vec2{least, least});
    }
    // A ball and a bar together have to be wider than the longest move of one step.
    const double longest_move = 2 * engine.max_speed * scene.physics.step;
    const double least_radius =
        is_stepping(engine) ? std::clamp(longest_move - stepping::least_radius, 0.0, stepping::thickness / 2)
                            : 0;
    for (Bar& bar : scene.bars) bar.radius = std::max(bar.radius, least_radius);
    for (Pocket& pocket : scene.pockets) {
        pocket.radius = std::max(pocket.radius, is_stepping(engine) ? 20 : 0.1);
    }
    if (!scene.bounds) return;
    const Range place = range_of(Quantity::wall_place, engine, {});
    for (double* edge :
         {&scene.bounds->min.x, &scene.bounds->min.y, &scene.bounds->max.x, &scene.bounds->max.y}) {
        *edge = clamped(*edge, place);
    }
    scene.bounds->max =
        upper(scene.bounds->max, scene.bounds->min + 2 * Vec2{stepping::thickness, stepping::thickness});
}

void put_on_table(Scene& scene, const Scene& table) {
    Scene game = table;
    game.bounds = bounds_of(table, Owner::game);
    game.balls = std::move(scene.balls);
    game.shots = std::move(scene.shots);
    game.duration = scene.duration;
    game.physics.step = scene.physics.step;
    scene = std::move(game);
    take_kinds_of_ball(scene, table);
}

bool is_reachable_on(const Scene& table, Vec2 point) {
    return std::ranges::any_of(
        table.balls, [&](const Ball& ball) { return can_roll(table, ball.position, point, ball.radius); });
}

/// Whether the last ball of the scene is in a place where a ball can be.
bool last_has_room(const Scene& scene, const Declaration& engine, double overlap) {
    const Ball& ball = scene.balls.back();
    if (scene.bounds && !contains(*scene.bounds, ball.position)) return false;
    for (Index wall = 0; wall < wall_count(scene); ++wall) {
        if (distance_to_wall(scene, wall, ball.position) < 1e-3 * ball.radius) return false;
    }
    for (const Pocket& pocket : scene.pockets) {
        if (is_stepping(engine) && length(ball.position - pocket.position) <= pocket.radius) return false;
    }
    return (overlap == infinity || overlap_load(scene) <= overlap) &&
           (!engine.table || is_reachable_on(*engine.table, ball.position));
}

void drop_balls_without_room(Scene& scene, const Declaration& engine, double overlap) {
    const std::vector<Ball> wanted = std::exchange(scene.balls, {});
    std::vector<bool> placed;
    for (const Ball& ball : wanted) {
        scene.balls.push_back(ball);
        if (engine.table) take_kinds_of_ball(scene, *engine.table);
        placed.push_back(last_has_room(scene, engine, overlap));
        if (!placed.back()) scene.balls.pop_back();
    }
    scene.balls = wanted;
    erase_balls(scene, engine, [&](Index ball) { return !placed[ball]; });
}

/// A stepping engine is sound only up to a speed. So the scene gets no more energy than one shot of a ball
/// four times as heavy as its lightest, with which no ball can pass twice the declared speed.
void limit_energy(Scene& scene, const Declaration& engine) {
    const Demands demands = demands_of(scene);
    const double speed = std::max(engine.max_speed - demands.force * scene.duration, engine.max_speed / 2);
    double energy = 0;
    double lightest = infinity;
    for (const Ball& ball : scene.balls) {
        energy += ball.mass * length_squared(ball.velocity);
        lightest = std::min(lightest, ball.mass);
    }
    for (const Shot& shot : scene.shots) {
        energy += scene.balls[shot.ball].mass * length_squared(shot.velocity);
    }
    const double excess =
        std::max(demands.speed, std::sqrt(energy / (stepping::mass_ratio * lightest))) / speed;
    if (excess > 1) scale_speeds(scene, 1 / excess);
}

void order_shots(Scene& scene) {
    double latest = 0;
    for (Shot& shot : scene.shots) {
        if (shot.time) shot.time = latest = std::max(latest, *shot.time);
    }
}

}  // namespace

Declaration engine_without_limits() {
    Declaration engine{.max_speed = 1e9};
    for (std::size_t i = 0; i < feature_names.size(); ++i) engine.supports.add(Feature(i));
    return engine;
}

Box field_of(const Declaration& engine) {
    return engine.table ? floor_of(*engine.table) : Box{{0, 0}, {400, 300}};
}

Range range_of(Quantity quantity, const Declaration& engine, const Room& room) {
    const bool steps = is_stepping(engine);
    switch (quantity) {
        case Quantity::ball_place:
        case Quantity::wall_place: {
            const Box field = field_of(engine);
            const double reach = 3 * (rough_length(field.min) + rough_length(field.max));
            return {-reach, reach};
        }
        case Quantity::ball_radius:
            return steps ? Range{stepping::least_radius, stepping::most_radius} : Range{1, 100};
        case Quantity::mass:
            return steps ? Range{2 / stepping::mass_ratio, 2} : Range{1 / room.mass, room.mass};
        case Quantity::velocity:
            return {-engine.max_speed, engine.max_speed};
        case Quantity::force: {
            // Gravity and thrust on both axes then add less than half the declared speed.
            const double most = std::min(350.0, engine.max_speed / 6 / room.duration);
            return steps ? Range{-most, most} : Range{-2000, 2000};
        }
        case Quantity::restitution:
            return {0, 1};
        case Quantity::wall_radius:
            return {0, 60};
        case Quantity::shot_time:
            return {0, room.duration};
        case Quantity::friction:
        case Quantity::spring:
            break;
    }
    return {0, 500};
}

void build_frame(Scene& scene) {
    if (!scene.bounds) return;
    const Box outer = *scene.bounds;
    const Box inner = grown(outer, -stepping::thickness);
    scene.boxes.insert(scene.boxes.end(), {{outer.min, {inner.min.x, outer.max.y}},
                                           {{inner.max.x, outer.min.y}, outer.max},
                                           {outer.min, {outer.max.x, inner.min.y}},
                                           {{outer.min.x, inner.max.y}, outer.max}});
}

void tame(Scene& scene, const Declaration& engine, Room room) {
    drop_the_excess(scene, engine, room);
    const double usual_step =
        engine.step.value_or(engine.table ? engine.table->physics.step : Physics{}.step);
    scene.physics.step = room.extreme && !engine.step ? clamped(scene.physics.step, {1e-4, 0.5}) : usual_step;
    room.duration *= scene.physics.step / usual_step;
    for (const auto [value, quantity] : numbers_of(scene)) {
        *value = clamped(*value, room.extreme ? extreme_range_of(quantity, scene, engine, room)
                                              : range_of(quantity, engine, room));
    }
    for (Ball& ball : scene.balls) ball.velocity = capped(ball.velocity, engine.max_speed);
    for (Shot& shot : scene.shots) shot.velocity = capped(shot.velocity, engine.max_speed);
    order_shots(scene);
    scene.duration = clamped(scene.duration, {scene.physics.step, room.duration});
    if (engine.table) {
        put_on_table(scene, *engine.table);
    } else {
        scene.home.reset();
        drop_missing_features(scene, engine.supports);
        engine.restitution.fit(scene.physics);
        soften_forces(scene, engine, room);
        shape_walls(scene, engine);
    }
    scene.name.clear();
    scene.note.clear();
    scene.expect.reset();
}

std::optional<Scene> realise(Scene raw, const Declaration& engine, const Room& room) {
    Scene scene = std::move(raw);
    tame(scene, engine, room);
    if (!engine.table) build_frame(scene);
    drop_balls_without_room(
        scene, engine,
        engine.overlapping_starts ? std::min(demands_allowed(engine).overlap, room.overlap) : 1e-9);
    if (scene.balls.empty()) return std::nullopt;
    if (is_stepping(engine)) limit_energy(scene, engine);
    if (!is_valid(scene) || why_unplayable(scene, engine)) return std::nullopt;
    return scene;
}

}  // namespace carom
