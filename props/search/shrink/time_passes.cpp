#include <carom/props/search/edit/erase.hpp>
#include <carom/props/search/edit/rounding.hpp>
#include <carom/props/search/shrink/shrinker.hpp>

namespace carom {
namespace {

/// A dead engine can't say when it died, and a rerun may be compared only at its end.
bool tells_its_moment(const Finding& finding) {
    return !rerun_properties.has(finding.property) && finding.property != Property::crash &&
           finding.property != Property::hang;
}

bool attempt_duration(Shrinker& shrinker, double duration) {
    return duration < shrinker.scene().duration &&
           shrinker.attempt_edit([&](Scene& scene) { scene.duration = duration; });
}

bool starts_moving(const Scene& scene) {
    return std::ranges::any_of(scene.balls, [](const Ball& ball) { return !is_zero(ball.velocity); });
}

/// The rest of `scene`, from the state that `reached` ended in.
Scene continued(Scene scene, const Outcome& reached, const Declaration& engine) {
    const std::size_t played =
        reached.shots -
        std::min<std::size_t>(reached.shots, starts_moving(scene) || has_forces(scene) ? 1 : 0);
    scene.shots.erase(scene.shots.begin(),
                      scene.shots.begin() + std::ptrdiff_t(std::min(played, scene.shots.size())));
    for (Shot& shot : scene.shots) {
        if (shot.time) shot.time = std::max(0.0, *shot.time - reached.time);
    }
    scene.duration -= reached.time;
    for (Index i = 0; i < ball_count(scene); ++i) {
        scene.balls[i].position = reached.balls[i].position;
        scene.balls[i].velocity = reached.balls[i].velocity;
    }
    erase_balls(scene, engine, [&](Index ball) { return reached.balls[ball].sunk; });
    return scene;
}

bool attempt_start(Shrinker& shrinker, double time) {
    const Outcome reached = shrinker.play_until(time);
    if (reached.time <= 0 || reached.balls.size() != shrinker.scene().balls.size()) return false;
    Scene rest = continued(shrinker.scene(), reached, shrinker.engine());
    if (shrinker.attempt(rest)) return true;
    // A fall or a heavier ball can leave a ball faster than any shot may be.
    const double excess = top_speed(rest) / shrinker.max_speed();
    if (!(excess > 1)) return false;
    scale_speeds(rest, 1 / excess);
    return shrinker.attempt(std::move(rest));
}

}  // namespace

bool end_after_failure(Shrinker& shrinker, double slack) {
    for (const double steps : {1, 4, 64}) {
        const double end = slack * (shrinker.finding().time + steps * shrinker.step());
        // The twentieth makes up for rounding down.
        const double duration = rounded(1.05 * end, 2);
        if (duration >= shrinker.scene().duration) break;
        if (attempt_duration(shrinker, duration)) return true;
    }
    return false;
}

bool bisect_duration(Shrinker& shrinker) {
    if (tells_its_moment(shrinker.finding())) return false;
    bool shorter = false;
    double held = 0;
    for (int i = 0; i < 16 && shrinker.scene().duration - held > 2 * shrinker.step(); ++i) {
        const double middle = rounded((held + shrinker.scene().duration) / 2, 4);
        if (attempt_duration(shrinker, middle)) {
            shorter = true;
        } else {
            held = middle;
        }
    }
    return shorter;
}

bool start_before_failure(Shrinker& shrinker) {
    const Finding& finding = shrinker.finding();
    const double moment =
        tells_its_moment(finding) || finding.time > 0 ? finding.time : shrinker.scene().duration;
    const double step = shrinker.step();
    const double frames = std::floor(moment / step);
    // Whole frames keep a stepping engine in phase. Some faults need a run-up, so the lead grows.
    for (double lead = 2; lead < frames - 1 && !shrinker.spent();
         lead *= 3) {  // NOLINT(*FloatLoopCounter,*flp30-c)
        if (attempt_start(shrinker, (frames - lead) * step)) return true;
    }
    // A continuous engine can have a whole chain of impacts in one frame.
    if (!shrinker.engine().supports.has(Feature::continuous) || shrinker.scene().balls.size() < 3) {
        return false;
    }
    return moment > step / 1000 && !shrinker.spent() && attempt_start(shrinker, 0.9 * moment);
}

bool fold_first_shot(Shrinker& shrinker) {
    return !shrinker.scene().shots.empty() && shrinker.attempt_edit([](Scene& scene) {
        scene.balls[scene.shots.front().ball].velocity = scene.shots.front().velocity;
        scene.shots.erase(scene.shots.begin());
    });
}

}  // namespace carom
