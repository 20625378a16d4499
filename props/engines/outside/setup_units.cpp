#include <carom/props/engines/outside/setup.hpp>

#include <fmt/format.h>

namespace carom {
namespace {

/// Units go wrong by whole factors. A smaller error is the physics', and is left to the checks.
constexpr double unit_slack = 0.1;

std::string pair_text(Vec2 a) { return fmt::format("({:.5g}, {:.5g})", a.x + 0.0, a.y + 0.0); }

bool is_about(Vec2 seen, Vec2 wanted, double slack = 0.01) {
    return length(seen - wanted) <= slack * length(wanted);
}

Vec2 pull_on(const Scene& table) { return table.physics.gravity + table.balls[0].acceleration; }

/// How two vectors that should be equal differ, when it is in their axes.
std::optional<std::string_view> mixed_axes(Vec2 seen, Vec2 wanted) {
    const Vec2 way = direction(seen);
    if (is_about(way, direction({wanted.y, wanted.x}))) return "are x and y swapped?";
    if (is_about(way, direction({wanted.x, -wanted.y}))) return "is y flipped in one place and not another?";
    if (is_about(way, direction({-wanted.x, wanted.y}))) return "is x flipped in one place and not another?";
    if (is_about(way, direction(-wanted))) return "is the sign of velocity wrong?";
    return std::nullopt;
}

std::string guess_misplacement(Vec2 seen, const Ball& ball) {
    const Vec2 shift = seen - ball.position;
    if (is_about({std::abs(shift.x), std::abs(shift.y)}, {ball.radius, ball.radius})) {
        return "is that its corner, not its centre?";
    }
    if (is_zero(seen)) return "is each ball reported as x, y, vx, vy?";
    const double scale = length(seen) / length(ball.position);
    if (is_about(seen, scale * ball.position, 1e-4)) {
        return fmt::format("that is {:.4g} times the place; are lengths scaled one way and not back?", scale);
    }
    if (const auto guess = mixed_axes(seen, ball.position)) return std::string(*guess);
    if (std::abs(shift.x) < 1e-3 * ball.radius) return "is y flipped or shifted one way and not back?";
    return "is the place shifted one way and not back, or is a wall loaded on top of it?";
}

std::string times_off(double ratio, std::string_view more, std::string_view less) {
    return fmt::format("{:.3g} times too {}", std::max(ratio, 1 / ratio), ratio > 1 ? more : less);
}

std::string guess_pace(double ratio, double dt) {
    if (std::abs(ratio - 1000) < 10 || std::abs(ratio - 0.001) < 1e-5) {
        return "is dt taken as milliseconds? It is seconds.";
    }
    if (ratio > 20) return "is velocity per frame? It must be per second.";
    if (ratio < 1.0 / 20) return "is velocity divided by the frame rate, and then multiplied by dt as well?";
    return fmt::format(
        R"(does the engine ignore dt and step by 1/{:.3g} s? Then declare that "step" in the greeting.)",
        1 / (ratio * dt));
}

/// `how` says where the ball got its velocity.
std::optional<std::string> judge_flight(const std::vector<BallState>& frames, const Scene& table,
                                        Vec2 velocity, std::string_view how) {
    if (frames.back().sunk) return std::nullopt;
    const Physics& physics = table.physics;
    const double dt = physics.step;
    const std::string ball = fmt::format("A ball {} velocity {}", how, pair_text(velocity));
    // An engine may take up a velocity a frame late.
    const Vec2 first = frames[0].position - table.balls[0].position;
    const bool is_late = length(first) < 1e-6 * table.balls[0].radius;
    const Vec2 moved = is_late ? frames[1].position - frames[0].position : first;
    const Vec2 seen = frames[0].velocity;
    const double bend = length(pull_on(table)) + physics.deceleration + physics.drag * length(velocity);
    const double slack = unit_slack + 2 * dt * bend / length(velocity);
    // Whole pixels are a matter of precision, not of units.
    const bool whole = moved.x == std::round(moved.x) && moved.y == std::round(moved.y);

    if (frames.back().position == table.balls[0].position && is_zero(seen)) {
        return fmt::format("{} didn't move: is that velocity passed on, and the ball woken?", ball);
    }
    // A ball that loses the same share of its speed in each frame, and moves as slowly as it says, is only
    // braked too hard.
    const double kept = length(frames[1].velocity) / length(seen), pace = length(moved) / dt;
    if (kept < 1 - unit_slack / 2 && is_about(seen, kept * velocity, slack) && kept * length(seen) <= pace &&
        pace <= (1 + slack) * length(velocity)) {
        return std::nullopt;
    }
    // Leapfrog starts with half a step.
    const bool keeps_pace = is_about(moved / dt, velocity, slack) ||
                            is_about((frames[1].position - frames[0].position) / dt, velocity, slack);
    if (!keeps_pace && !(whole && length(moved - dt * velocity) < 1.5)) {
        const double ratio = length(moved / dt) / length(velocity);
        if (ratio == 0) {
            return fmt::format("{} stayed where it was: is the engine stepped for each frame?", ball);
        }
        if (const auto guess = mixed_axes(moved, velocity)) {
            return fmt::format("{} moved at {}: {}", ball, pair_text(moved / dt), *guess);
        }
        if (!is_about(direction(moved), direction(velocity), slack)) return std::nullopt;
        return fmt::format("{} moved {} in a frame of {:.4g} s: {}", ball, times_off(ratio, "far", "little"),
                           dt, guess_pace(ratio, dt));
    }
    if (is_about(seen, velocity, slack)) return std::nullopt;
    if (is_zero(seen) || !is_about(direction(seen), direction(velocity), slack)) {
        return fmt::format("{} moved rightly, but reported {}: {}", ball, pair_text(seen),
                           mixed_axes(seen, velocity).value_or("is each ball reported as x, y, vx, vy?"));
    }
    return fmt::format(
        "{} moved rightly, but reported a speed {}: is that per frame, or not scaled back? "
        "It must be scene units per second.",
        ball, times_off(length(seen) / length(velocity), "high", "low"));
}

}  // namespace

std::optional<std::string> check_resting_ball(Engine& engine, const Scene& table) {
    constexpr int frames = 4;
    const Ball& ball = table.balls[0];
    if (probe_clearance(table, ball.position) < ball.radius) return std::nullopt;
    const std::vector<BallState> seen = watch_first_ball(engine, table, frames);
    const std::string resting = fmt::format("A ball at rest at {}", pair_text(ball.position));
    if (seen[0].sunk) {
        return fmt::format("{} was reported as sunk: is it loaded, and are the pockets in their places?",
                           resting);
    }

    const double dt = table.physics.step;
    const Vec2 pull = (seen[2].velocity - seen[1].velocity) / dt;
    const bool steady = is_about((seen[3].velocity - seen[2].velocity) / dt, pull, unit_slack);
    const double slowing = table.physics.deceleration + table.physics.drag * length(seen[2].velocity);
    if (steady && length(pull - pull_on(table)) > unit_slack * length(pull_on(table)) + slowing &&
        length(pull) * dt * dt > 1e-6 * ball.radius) {
        return fmt::format(
            "{} sped up by {} a second, where the scene's gravity and thrust give {}: is the "
            "engine's own gravity left on, or in other units?",
            resting, pair_text(pull), pair_text(pull_on(table)));
    }
    if (length(seen[0].position - ball.position) >
        unit_slack * ball.radius + length(pull_on(table)) * dt * dt) {
        return fmt::format("{} was reported at {}: {}", resting, pair_text(seen[0].position),
                           guess_misplacement(seen[0].position, ball));
    }
    return std::nullopt;
}

std::optional<std::string> check_digits(Engine& engine, const Scene& table) {
    if (has_forces(table)) return std::nullopt;
    Scene scene = table;
    // Its later digits lose the most in any rounding.
    double& x = scene.balls[0].position.x;
    const double unit = std::pow(10.0, std::floor(std::log10(table.balls[0].radius)) - 1);
    x = (std::floor(x / unit) + 4.0 / 9) * unit;
    const double seen = watch_first_ball(engine, scene, 1)[0].position.x;
    const double error = std::abs(seen / x - 1);
    const bool is_short = std::stod(fmt::format("{:.7g}", seen)) == seen;
    if (!is_short || error <= engine.declaration().tolerance.precision / 2) return std::nullopt;
    return fmt::format(
        "A ball at rest at x = {} was reported at {}: are numbers rounded as they are written? "
        R"(Write them in full, or declare "tolerance": {{"precision": {:.0e}}}.)",
        x, seen, 20 * error);
}

std::optional<std::string> check_slow_flight(Engine& engine, const Scene& table) {
    constexpr int frames = 3;
    const Ball& ball = table.balls[0];
    const double speed = probe_speed(table, engine.declaration());
    if (probe_clearance(table, ball.position) < ball.radius + frames * speed * table.physics.step) {
        return std::nullopt;
    }
    const Vec2 velocity = speed * Vec2{0.8, 0.6};
    Scene moving = table;
    moving.balls[0].velocity = velocity;
    if (auto mistake =
            judge_flight(watch_first_ball(engine, moving, frames), table, velocity, "loaded with")) {
        return mistake;
    }
    return judge_flight(watch_first_ball(engine, table, frames, velocity), table, velocity,
                        "shot by \"set\" with");
}

std::optional<std::string> check_table_drag(Engine& engine, const Scene& table) {
    const Physics& physics = table.physics;
    const Ball& ball = table.balls[0];
    const double speed = probe_speed(table, engine.declaration());
    // Only a built-in table's drag is the adapter's own claim.
    if (!engine.declaration().table || has_forces(table) ||
        probe_clearance(table, ball.position) < ball.radius + 3 * speed * physics.step) {
        return std::nullopt;
    }
    const std::vector<BallState> seen = watch_first_ball(engine, table, 3, speed * Vec2{0.8, 0.6});
    const double before = length(seen[1].velocity);
    const double kept = length(seen[2].velocity) / before;
    if (seen[2].sunk || !(kept > 0 && kept <= 1)) return std::nullopt;
    const double measured = -std::log(kept) / physics.step + 0.0;
    const double declared = physics.drag + physics.deceleration / before;
    const double rounding = 4 * engine.declaration().tolerance.precision / physics.step;
    if (std::abs(measured - declared) <= unit_slack * declared + rounding) return std::nullopt;
    return fmt::format(
        "A rolling ball kept {:.6g} of its speed each step, which is a drag of {:.6g} a second or a "
        "deceleration of {:.6g}. The table declares {:g} and {:g}: is friction given per frame?",
        kept, measured, (1 - kept) * before / physics.step, physics.drag, physics.deceleration);
}

}  // namespace carom
