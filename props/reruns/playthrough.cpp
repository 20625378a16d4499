#include <carom/props/reruns/playthrough.hpp>

#include <carom/props/model/digest.hpp>
#include <carom/props/model/errors.hpp>

namespace carom {

void Playthrough::play(const Scene& scene, const PlayOptions& options, Way way, Outcome& outcome) {
    dt = step_of(scene, declaration());
    judge.start(scene, {declaration().tolerance, dt, options.skip, options.stop_at}, outcome);
    Verdict& verdict = judge.verdict();
    const std::array<Watcher*, 2> watchers{&judge, options.recorder};
    const std::size_t watching = way != Way::judged ? 0 : options.recorder != nullptr ? 2 : 1;
    try {
        driver_.play(scene, options, {watchers.data(), watching}, way == Way::ragged, outcome);
        verdict.hopeless = driver_.stopped();
        judge.finish();
        verdict.pass(Property::crash);
        verdict.pass(Property::hang);
    } catch (const EngineFailure& failure) {
        verdict.pass(failure.property);
        verdict.add({.property = failure.property,
                     .time = outcome.time,
                     .message = failure.what(),
                     .log = failure.log});
        verdict.hopeless = true;
    }
    for (BallState& ball : outcome.balls) {
        if (ball.sunk) ball = {.sunk = true};
    }
    outcome.collisions = engine_.collisions().value_or(judge.collisions());
    outcome.digest = digest_of(outcome.time, outcome.balls, scratch_);
    verdict.base = {};
    verdict.s = outcome.time;
}

}  // namespace carom
