#include <carom/props/reruns/symmetry.hpp>

#include <carom/core/scene/transform.hpp>
#include <carom/props/geometry/overlap.hpp>

namespace carom {
namespace {

EndState play_transformed(Rerun& rerun, const Scene& scene, const Transform& transform) {
    std::vector<BallState> balls = rerun.play(transformed(scene, transform)).balls;
    if (rerun.playthrough().cut_short()) return std::nullopt;
    for (BallState& ball : balls) transform.unplace(ball);
    return balls;
}

/// Whether two balls meet in a run of the scene.
bool balls_meet(Rerun& rerun, const Scene& scene) {
    rerun.play(scene, Way::judged);
    return rerun.playthrough().judge.balls_met();
}

EndState play_renumbered(Rerun& rerun, Scene scene, bool balls_too, bool walls_too) {
    if (balls_too) scene = with_balls_reversed(std::move(scene));
    if (walls_too) {
        std::ranges::reverse(scene.boxes);
        std::ranges::reverse(scene.bars);
    }
    std::vector<BallState> balls = rerun.play(scene).balls;
    if (balls_too) std::ranges::reverse(balls);
    return rerun.playthrough().cut_short() ? EndState{} : balls;
}

/// Plays the scene, turns every velocity round, and plays on for as long again. What the balls then miss
/// their start by is added to the first end state, so that a reversible engine gives that state itself.
EndState play_there_and_back(Rerun& rerun, const Scene& scene) {
    std::vector<BallState> there = rerun.play(scene).balls;
    Scene reversed = scene;
    for (std::size_t i = 0; i < there.size(); ++i) {
        reversed.balls[i].position = there[i].position;
        reversed.balls[i].velocity = -there[i].velocity;
    }
    if (rerun.playthrough().cut_short()) return std::nullopt;
    const std::vector<BallState>& back = rerun.play(reversed, Way::judged).balls;
    if (rerun.playthrough().cut_short() || rerun.playthrough().judge.first_crowd() < infinity) {
        return std::nullopt;
    }
    for (std::size_t i = 0; i < there.size(); ++i) {
        there[i].position += back[i].position - scene.balls[i].position;
    }
    return there;
}

/// Under forces, resting contact forgets where it came from; so does an impact that starts from an overlap.
bool is_reversible(const Scene& scene) {
    const Physics& physics = scene.physics;
    if (physics.ball_restitution != 1 || physics.wall_restitution != 1 || physics.drag != 0 ||
        physics.deceleration != 0 || physics.stop_speed != 0 || !scene.pockets.empty() || has_forces(scene) ||
        !is_small(scene)) {
        return false;
    }
    return starting_overlap(scene) == 0;
}

bool has_one_kind_of_ball(const Scene& scene) {
    const Features features = features_of(scene);
    return !features.has(Feature::radii) && !features.has(Feature::masses) &&
           !features.has(Feature::acceleration) && !features.has(Feature::springs);
}

/// An engine that steps one ball at a time lets one of a pair be a frame ahead when they meet, and their
/// numbers decide which.
bool may_renumber_balls(Rerun& rerun, const Scene& opening) {
    const Declaration& engine = rerun.playthrough().declaration();
    if (engine.table && !has_one_kind_of_ball(opening)) return false;
    if (engine.supports.has(Feature::continuous)) return true;
    return opening.springs.empty() && !balls_meet(rerun, opening) &&
           !balls_meet(rerun, with_balls_reversed(opening));
}

/// An engine that takes velocities from positions adds their rounding to its speed in every frame, and a
/// shift changes that rounding.
double drift_in(const Rerun& rerun, const Scene& opening) {
    if (rerun.playthrough().has_legs()) return 0;
    return rounding_in(opening, rerun.playthrough().declaration()) *
           square(opening.duration / rerun.playthrough().dt) / 4096;
}

}  // namespace

void check_symmetry(Verdict& verdict, Rerun& rerun, const Scene& opening) {
    const Declaration& engine = rerun.playthrough().declaration();
    const double rounding = rounding_in(opening, engine);
    // An engine's slop is a length of its own, which neither scales nor runs backwards.
    const double slop = rounding + slop_in(opening, engine);
    const auto compare = [&](std::string_view how, double disturbance, const auto& play) {
        if (!verdict.is_open(Property::symmetry)) return;
        const auto difference = lasting_difference(rerun, opening, {play, disturbance});
        if (!difference || !verdict.breaks(Property::symmetry, difference->size > 0)) return;
        verdict.s = opening.duration;
        verdict.fail(Breach::asymmetric, difference->ball, "With the scene {0}, {when} {who} {1}.", how,
                     in_words(*difference));
        keep_other_run(verdict, rerun, opening, {play});
    };
    const auto compare_transformed = [&](std::string_view how, double disturbance,
                                         const Transform& transform) {
        compare(how, disturbance,
                [&](const Scene& scene) { return play_transformed(rerun, scene, transform); });
    };

    if (const bool balls_too = may_renumber_balls(rerun, opening); balls_too || !engine.table) {
        compare("renumbered", rounding,
                [&](const Scene& scene) { return play_renumbered(rerun, scene, balls_too, !engine.table); });
    }
    if (engine.table) return;
    compare_transformed("mirrored", rounding, {.mirrored = true});
    compare_transformed("turned by 90 degrees", rounding, {.turn = {0, 1}});
    compare_transformed("shifted", rounding + drift_in(rerun, opening),
                        {.shift = smallest_radius(opening) * Vec2{-7.25, 11.5}});
    if (!engine.supports.has(Feature::continuous) || engine.tolerance.bounce_threshold > 0) return;
    compare_transformed("at half the size", slop, {.scale = 0.5});
    if (is_reversible(opening)) {
        compare("run backwards", slop, [&](const Scene& scene) { return play_there_and_back(rerun, scene); });
    }
}

}  // namespace carom
