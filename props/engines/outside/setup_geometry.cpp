#include <carom/props/engines/outside/setup.hpp>

#include <carom/props/checks/frame_allowances.hpp>
#include <carom/props/engines/fair_limits.hpp>

#include <fmt/format.h>

namespace carom {
namespace {

struct Heading {
    Vec2 along;
    std::string_view name;
};

constexpr std::array<Heading, 4> headings{{{{1, 0}, "+x"}, {{-1, 0}, "-x"}, {{0, 1}, "+y"}, {{0, -1}, "-y"}}};

/// What became of a ball that was rolled at something.
struct Meeting {
    enum Kind : std::uint8_t { unclear, right, misplaced, passed } kind = unclear;
    double gap = 0;  ///< Between the rims when its flight was first disturbed; negative inside.
};

/// Rolls ball 0 along `heading` from `run_up` short of `touch`. How it bounces is not judged.
Meeting roll_once(Engine& engine, Scene scene, Vec2 touch, Vec2 heading, double run_up) {
    Ball& ball = scene.balls[0];
    const double dt = scene.physics.step;
    const double speed = probe_speed(scene, engine.declaration());
    const Vec2 pull = scene.physics.gravity + ball.acceleration;
    ball.position = touch - run_up * heading;
    // It must start in the open, and meet the thing squarely.
    if (probe_clearance(scene, ball.position) < 0.95 * run_up) return {};

    const int frames = int(std::min(2 * (run_up + 2 * ball.radius) / (speed * dt), 2000.0)) + 2;
    BallState last{ball.position, speed * heading};
    for (const BallState& now : watch_first_ball(engine, scene, frames, last.velocity)) {
        const double gap = dot(touch - last.position, heading);
        // Gravity may turn it aside or back, to meet something else.
        const bool on_course = dot(last.velocity, heading) > 0 &&
                               std::abs(cross(heading, last.position - touch)) < ball.radius / 4;
        if (now.sunk || !on_course || (gap > 0 && !is_on_cloth(scene, last.position))) return {};
        const double stride = std::max(speed, length(last.velocity)) * dt;
        const double jolt = std::max(length(now.velocity - last.velocity) * dt,
                                     length(now.position - last.position - dt * last.velocity));
        const double friction = scene.physics.deceleration * dt + scene.physics.stop_speed;
        if (jolt > stride / 4 + (length(pull) * dt + friction) * dt) {
            const double declared = engine.declaration().tolerance.overlap;
            const double depth = (declared > Tolerance{}.overlap ? declared : 0.25) * ball.radius;
            const bool right = gap < 2 * stride + 0.1 * ball.radius && -gap < 2 * stride + depth;
            return {right ? Meeting::right : Meeting::misplaced, gap - stride / 2};
        }
        if (gap < -1.9 * ball.radius) return {Meeting::passed};
        last = now;
    }
    return {};
}

/// Geometry is the same from any start. What differs between two is the physics' doing, or chance.
Meeting roll_at(Engine& engine, const Scene& scene, Vec2 touch, Vec2 heading) {
    const double radius = scene.balls[0].radius;
    const Meeting first = roll_once(engine, scene, touch, heading, 2.2 * radius);
    if (first.kind == Meeting::right || first.kind == Meeting::unclear) return first;
    const Meeting second = roll_once(engine, scene, touch, heading, 2.7 * radius);
    const bool at_once = first.gap > 2 * radius && second.gap > 2.5 * radius;
    const bool alike =
        first.kind == second.kind && (at_once || std::abs(first.gap - second.gap) < radius / 4);
    return alike ? first : Meeting{};
}

std::string gap_text(double gap, double radius) {
    return fmt::format("{}{:.3g} units ({:.2g} radii) too {}", gap > 2 * radius ? "at least " : "",
                       std::abs(gap), std::abs(gap) / radius, gap > 0 ? "early" : "late");
}

/// Adds the second ball of the engine's table, or one like the first.
void add_second_ball(Scene& scene, const Declaration& engine, Vec2 position) {
    const std::size_t number = scene.balls.size();
    Ball ball =
        engine.table ? engine.table->balls[std::min(number, engine.table->balls.size() - 1)] : scene.balls[0];
    ball.position = position;
    ball.velocity = {};
    scene.balls.push_back(ball);
}

}  // namespace

std::optional<std::string> check_where_walls_are_met(Engine& engine, const Scene& table) {
    const double radius = table.balls[0].radius;
    int passed = 0;
    int met = 0;
    for (const Heading& heading : headings) {
        const std::optional<Vec2> touch = first_wall_touch(table, heading.along);
        if (!touch) continue;
        const Meeting meeting = roll_at(engine, table, *touch, heading.along);
        passed += int(meeting.kind == Meeting::passed);
        met += int(meeting.kind == Meeting::right);
        if (meeting.kind != Meeting::misplaced) continue;
        return fmt::format(
            "A ball of radius {:g}, rolled slowly towards {}, met the wall {}: {}", radius, heading.name,
            gap_text(meeting.gap, radius),
            engine.declaration().table
                ? "are the table's walls and radius the ones that the game bounces with?"
                : "is the radius taken as a diameter, or a box's min and max as something else?");
    }
    // An engine that misses only some walls has a bug.
    if (passed < 2 || met > 0) return std::nullopt;
    return "A slowly rolled ball went into the wall on every side: are the scene's boxes loaded?";
}

std::optional<std::string> check_where_balls_meet(Engine& engine, const Scene& table) {
    const Declaration& declared = engine.declaration();
    const Ball& ball = table.balls[0];
    Scene pair = table;
    add_second_ball(pair, declared, ball.position);
    if (has_forces(pair) || why_unplayable(pair, declared)) return std::nullopt;
    const double reach = ball.radius + pair.balls[1].radius;
    if (probe_clearance(table, ball.position) < 2 * reach) return std::nullopt;
    // A ball that stands by keeps a loop that skips the last ball from looking like a game with no impacts.
    Scene three = pair;
    add_second_ball(three, declared, ball.position + Vec2{0, 1.9 * reach});
    const Scene& scene = why_unplayable(three, declared) ? pair : three;

    int passed = 0;
    for (const double side : {1.0, -1.0}) {
        const Meeting meeting = roll_at(engine, scene, ball.position - Vec2{side * reach, 0}, {side, 0});
        passed += int(meeting.kind == Meeting::passed);
        if (meeting.kind != Meeting::misplaced) continue;
        return fmt::format(
            "Two balls that should touch with their centres {:g} apart met at {:.3g}, {}: is the "
            "radius taken as a diameter, or the other way round?",
            reach, reach + meeting.gap, gap_text(meeting.gap, ball.radius));
    }
    if (passed < 2) return std::nullopt;
    return R"(A slowly rolled ball went into another: are all balls loaded? A game with one ball declares "max_balls": 1.)";
}

std::optional<std::string> check_masses(Engine& engine, const Scene& table) {
    const Declaration& declared = engine.declaration();
    Scene pair = table;
    add_second_ball(pair, declared, table.balls[0].position);
    Ball& first = pair.balls[0];
    Ball& second = pair.balls[1];
    if (!declared.table && declared.supports.has(Feature::masses)) second.mass = 3 * first.mass;
    const double reach = first.radius + second.radius;
    const double speed = std::min(4 * probe_speed(table, declared), declared.max_speed);
    const double stride = speed * pair.physics.step;
    first.position.x -= reach + 2.5 * stride;
    first.velocity = {speed, 0};
    if (has_forces(pair) || why_unplayable(pair, declared) ||
        probe_clearance(table, second.position) < reach + 8 * stride) {
        return std::nullopt;
    }

    std::vector<BallState> states;
    engine.load(pair);
    engine.advance(6, pair.physics.step, states);
    for (std::size_t i = 2; i + 1 < states.size(); i += 2) {
        const double lost = states[i - 2].velocity.x - states[i].velocity.x,
                     gained = states[i + 1].velocity.x;
        if (!(gained > speed / 8)) continue;
        const double friction = (pair.physics.deceleration + pair.physics.drag * speed) * pair.physics.step +
                                pair.physics.stop_speed;
        const double wanted = second.mass / first.mass;
        const double earlier = states[i - 1].velocity.x;
        if (!(std::abs(lost - wanted * (gained - earlier)) > 0.05 * lost + 2 * (1 + wanted) * friction)) {
            return std::nullopt;
        }
        return fmt::format(
            "A ball hit another that has {:.3g} times its mass, and they parted as if that were {:.3g} "
            "times: is each "
            "ball's mass passed on, or taken from its size?",
            wanted, lost / (gained - earlier));
    }
    return std::nullopt;
}

std::optional<std::string> check_skin(Engine& engine, const Scene& table) {
    const Declaration& declared = engine.declaration();
    Scene scene = table;
    Ball& ball = scene.balls[0];
    // The checks let a share of the radius pass, so a skin shows on the smallest ball first.
    if (!declared.table) ball.radius = stepping::least_radius;
    const double stride = probe_speed(scene, declared) * scene.physics.step;
    const std::optional<Vec2> touch = first_wall_touch(scene, headings[0].along);
    if (!touch) return std::nullopt;
    // Each start meets the wall in another part of a frame, and the latest comes nearest to it.
    double gap = infinity;
    for (int eighth = 0; eighth < 8; ++eighth) {
        const Meeting meeting =
            roll_once(engine, scene, *touch, headings[0].along, ball.radius + stride * eighth / 8);
        if (meeting.kind == Meeting::unclear || meeting.kind == Meeting::passed) return std::nullopt;
        gap = std::min(gap, meeting.gap + stride / 2);
    }
    const Tolerance& tolerance = declared.tolerance;
    if (gap <= allow::gap(tolerance, ball.radius, *touch) + tolerance.skin + stride / 4) return std::nullopt;
    return fmt::format(
        "A ball of radius {:g}, rolled slowly, was turned back about {:.2g} units short of the wall: do "
        "walls "
        R"(have a skin? Then declare "tolerance": {{"skin": {:.2g}}}.)",
        ball.radius, gap, gap);
}

}  // namespace carom
