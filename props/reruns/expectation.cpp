#include <algorithm>
#include <carom/props/reruns/expectation.hpp>

#include <carom/props/geometry/overlap.hpp>

namespace carom {
namespace {

constexpr int timings = 8;

/// How far an end state may lawfully be from the exact one.
struct Leeway {
    double position = 0;
    double velocity = 0;
};

std::uint64_t impacts_in(const Outcome& outcome) { return outcome.collisions.ball + outcome.collisions.wall; }

/// The most that forces and friction can accelerate a ball that is no faster than `speed`.
double strongest_pull(const Scene& scene, double speed) {
    double pull = 0;
    for (const Ball& ball : scene.balls) {
        pull = std::max(pull, length(scene.physics.gravity + ball.acceleration));
    }
    for (const Spring& spring : scene.springs) {
        const double give = 1 / scene.balls[spring.a].mass + 1 / scene.balls[spring.b].mass;
        pull += (std::sqrt(spring.stiffness * give) + spring.damping * give) * speed;
    }
    return pull + scene.physics.deceleration + scene.physics.drag * speed;
}

/// Each impact may come a frame late. So may the end, a timed shot, and the work of forces and friction.
Leeway leeway_of_frames(const Scene& scene, const Playthrough& playthrough, const Outcome& outcome) {
    const double speed = playthrough.judge.speeds().top;
    const double pull = strongest_pull(scene, speed);
    // A ball that rests on a wall is counted as hitting it in every frame, but its velocity shows none of
    // that.
    const double impacts =
        speed > 0 ? std::min(double(impacts_in(outcome)), playthrough.judge.speeds().change / speed) : 0;
    const double lags = double(pull > 0) + double(scene.shots.size()) +
                        std::max(0.0, outcome.time - scene.duration) / playthrough.dt;
    const double velocity = (2 * impacts + lags) * pull * playthrough.dt;
    const double slop = slop_in(scene, playthrough.declaration());
    // A game's forces can't be slowed down, to measure what its step does to them.
    const bool unmeasured = has_forces(scene) && playthrough.declaration().table;
    const double rounding = rounding_in(scene, playthrough.declaration());
    return {(impacts + lags) * speed * playthrough.dt + impacts * slop + starting_overlap(scene) + rounding +
                (unmeasured ? velocity * outcome.time : 0),
            velocity + rounding};
}

/// The scene with its balls set back by a share of their travel in a frame.
Scene set_back(Scene scene, double frames, double dt) {
    std::vector<Vec2> launches;
    for (const Ball& ball : scene.balls) launches.push_back(ball.velocity);
    for (const Shot& shot : scene.shots) {
        if (is_zero(launches[shot.ball])) launches[shot.ball] = shot.velocity;
    }
    for (Index ball = 0; ball < ball_count(scene); ++ball) {
        const double travel = std::min(length(launches[ball]) * dt, scene.balls[ball].radius);
        scene.balls[ball].position -= frames * travel * direction(launches[ball]);
    }
    return scene;
}

/// The same motion at this share of the pace, which is as good as a step that much shorter.
Scene slowed(Scene scene, double pace) {
    Physics& physics = scene.physics;
    physics.gravity = square(pace) * physics.gravity;
    physics.deceleration *= square(pace);
    physics.drag *= pace;
    physics.stop_speed *= pace;
    for (Ball& ball : scene.balls) {
        ball.velocity = pace * ball.velocity;
        ball.acceleration = square(pace) * ball.acceleration;
    }
    for (Spring& spring : scene.springs) {
        spring.stiffness *= square(pace);
        spring.damping *= pace;
    }
    for (Shot& shot : scene.shots) {
        shot.velocity = pace * shot.velocity;
        if (shot.time) *shot.time /= pace;
    }
    scene.duration /= pace;
    return scene;
}

/// Only playing can tell what an engine's free choices do to the end: where in a frame a glancing blow falls,
/// whether the last bounce is in time, how long its step is, which of two contacts comes first, and whether a
/// graze within its slop is a hit. These are the other ends.
std::vector<Outcome> play_other_choices(const Scene& scene, Rerun& rerun, const Outcome& first) {
    std::vector<Outcome> ends;
    const auto play = [&](const Scene& varied) {
        const Outcome& end = rerun.play(varied, Way::judged);
        if (!rerun.playthrough().cut_short()) ends.push_back(end);
        return !rerun.playthrough().cut_short();
    };
    for (int timing = 1; timing < timings; ++timing) {
        play(set_back(scene, double(timing) / timings, rerun.playthrough().dt));
    }
    for (const double frames : {-1, 2}) {
        Scene ended = scene;
        ended.duration = std::max(scene.duration + frames * rerun.playthrough().dt, scene.duration / 2);
        if (!play(ended)) continue;
        for (Index ball = 0; ball < ball_count(scene); ++ball) {
            ends.back().balls[ball].position = first.balls[ball].position;
        }
    }
    const Declaration& engine = rerun.playthrough().declaration();
    if (engine.table) return ends;
    if (play(with_balls_reversed(scene))) std::reverse(ends.back().balls.begin(), ends.back().balls.end());
    if (constexpr double pace = 0.25; play(slowed(scene, pace))) {
        for (BallState& ball : ends.back().balls) ball.velocity = ball.velocity / pace;
    }
    Scene swollen = scene;
    for (Ball& ball : swollen.balls) ball.radius += slop_in(scene, engine) / 8;
    play(swollen);
    return ends;
}

void expect_vector(Verdict& verdict, Index ball, std::string_view what, Vec2 expected, Vec2 seen,
                   double within) {
    const double error = std::max(std::abs(seen.x - expected.x), std::abs(seen.y - expected.y));
    if (verdict.exceeds(Property::expectation, error, within)) {
        verdict.fail(
            Breach::unexpected, ball,
            "{Who} ends with {0} ({1:.10g}, {2:.10g}); the scene expects ({3:.10g}, {4:.10g}) within {5:g}.",
            what, seen.x, seen.y, expected.x, expected.y, within);
    }
}

void expect_ball(Verdict& verdict, Index ball, const BallState& seen, Leeway leeway,
                 const std::vector<Outcome>& others) {
    const Expectation& expect = *verdict.scene().expect;
    const auto& [position, velocity, sunk] = expect.balls[ball];
    if (!sunk && !position && !velocity) return;
    bool fate_fits = seen.sunk == sunk.value_or(false);
    for (const Outcome& other : others) {
        const BallState& state = other.balls[ball];
        fate_fits = fate_fits || state.sunk == sunk.value_or(false);
        // With no impact, it differs only by how far it was set back.
        if (state.sunk || impacts_in(other) == 0) continue;
        // The choices that were tried fall short of the exact one by up to half as much again.
        leeway = {std::max(leeway.position, 1.5 * length(state.position - seen.position)),
                  std::max(leeway.velocity, 1.5 * length(state.velocity - seen.velocity))};
    }
    if (verdict.breaks(Property::expectation, !fate_fits)) {
        verdict.fail(Breach::unexpected, ball,
                     seen.sunk ? "{Who} sank; the scene expects it on the table."
                               : "{Who} is still on the table; the scene expects it to sink.");
    }
    if (seen.sunk) return;
    if (position) {
        expect_vector(verdict, ball, "position", *position, seen.position, expect.within + leeway.position);
    }
    if (velocity) {
        expect_vector(verdict, ball, "velocity", *velocity, seen.velocity, expect.within + leeway.velocity);
    }
}

}  // namespace

void check_expectation(Verdict& verdict, Rerun& rerun, const Outcome& outcome) {
    if (!verdict.is_open(Property::expectation)) return;
    const Scene& scene = verdict.scene();
    const Expectation& expect = *scene.expect;
    const bool exact = rerun.playthrough().has_legs();
    const Leeway leeway = exact ? Leeway{} : leeway_of_frames(scene, rerun.playthrough(), outcome);
    // Frames don't show how many impacts a crowd had.
    const bool countable = exact || rerun.playthrough().judge.first_crowd() == infinity;
    const std::vector<Outcome> others =
        exact ? std::vector<Outcome>{} : play_other_choices(scene, rerun, outcome);

    const auto counts_right = [&](const Outcome& end) { return impacts_in(end) == expect.collisions; };
    if (expect.collisions && countable &&
        verdict.breaks(Property::expectation,
                       !counts_right(outcome) && std::ranges::none_of(others, counts_right))) {
        verdict.fail(Breach::unexpected, {}, "There were {0} collisions; the scene expects {1}.",
                     impacts_in(outcome), *expect.collisions);
    }
    for (Index ball = 0; ball < std::min(expect.balls.size(), outcome.balls.size()); ++ball) {
        expect_ball(verdict, ball, outcome.balls[ball], leeway, others);
    }
}

}  // namespace carom
