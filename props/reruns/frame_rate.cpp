#include <carom/props/reruns/frame_rate.hpp>

namespace carom {
namespace {

/// An engine with a step of its own inside may be that step behind at the end.
double one_step_behind(const Scene& scene, std::span<const BallState> balls, double dt) {
    if (has_forces(scene)) return 0;
    double speed = 0;
    for (const BallState& ball : balls) speed = std::max(speed, length(ball.velocity));
    return dt * (speed * (1 + scene.physics.drag) + scene.physics.deceleration);
}

}  // namespace

void check_frame_rate(Verdict& verdict, Rerun& rerun, const Outcome& first,
                      const std::optional<Scene>& opening) {
    const Declaration& engine = rerun.playthrough().declaration();
    if (!engine.supports.has(Feature::any_dt)) return;
    const auto play_ragged = [&](const Scene& scene) { return rerun.end_of(scene, Way::ragged); };
    std::optional<Difference> difference;
    if (rerun.playthrough().has_legs()) {
        const Outcome& ragged = rerun.play(verdict.scene(), Way::ragged);
        difference = difference_between(first.balls, ragged.balls);
    } else if (const EndState& end = opening ? rerun.end_of_opening(*opening) : EndState{}) {
        const double slack = one_step_behind(*opening, *end, rerun.playthrough().dt);
        difference = lasting_difference(rerun, *opening, {play_ragged, rounding_in(*opening, engine), slack});
    }
    if (difference && verdict.breaks(Property::frame_rate, difference->size > 0)) {
        if (!rerun.playthrough().has_legs()) verdict.s = opening->duration;
        verdict.fail(Breach::frame_rate, difference->ball, "With uneven frame times, {when} {who} {0}.",
                     in_words(*difference));
        keep_other_run(verdict, rerun, rerun.playthrough().has_legs() ? verdict.scene() : *opening,
                       {play_ragged});
    }
}

}  // namespace carom
