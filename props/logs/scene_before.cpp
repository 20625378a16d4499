#include <carom/props/logs/log_judge.hpp>
#include <carom/props/model/validity.hpp>
#include <carom/props/search/edit/erase.hpp>

namespace carom {
namespace {

/// Frames of run-up: enough to see the approach, and too few for an engine to go another way.
constexpr std::size_t run_up = 6;

struct Moment {
    double time = 0;
    std::vector<BallState> balls;
    bool shot = false;
};

struct MomentCollector final : LogWatcher {
    void begin(const LoggedScene& first) override { logged = first; }
    void frame(const Frame& frame) override {
        moments.push_back({frame.time, {frame.balls.begin(), frame.balls.end()}});
    }
    void legs(double /*time*/, const Motion& motion) override {
        moments.push_back({motion.base.time_at(motion.from)});
        for (Index ball = 0; ball < ball_count(logged.scene); ++ball) {
            moments.back().balls.push_back(state_at(motion.legs[ball], motion.base, motion.from));
        }
        framed = false;
    }
    void shot(double time, Index ball, const BallState& state) override {
        if (moments.empty() || !framed) return;
        if (time > moments.back().time) moments.push_back({time, moments.back().balls});
        moments.back().balls[ball] = state;
        moments.back().shot = true;
    }

    LoggedScene logged;
    std::vector<Moment> moments;
    bool framed = true;
};

Scene starting_at(Scene scene, const Moment& start, double end) {
    for (Index ball = 0; ball < ball_count(scene); ++ball) {
        scene.balls[ball].position = start.balls[ball].position;
        scene.balls[ball].velocity = start.balls[ball].velocity;
    }
    if (start.balls.front().sunk) scene.home.reset();
    erase_balls(scene, {}, [&](Index ball) { return start.balls[ball].sunk; });
    scene.duration = end - start.time + double(run_up) * scene.physics.step;
    return scene;
}

}  // namespace

std::optional<Scene> scene_before(const std::string& moments, const Finding& finding) {
    MomentCollector seen;
    read_log_text(moments, seen);
    while (seen.moments.size() > 1 && seen.moments.back().time >= finding.time) seen.moments.pop_back();
    const std::vector<Moment>& before = seen.moments;
    Scene& table = seen.logged.scene;
    if (!seen.logged.has_step && before.size() > 1) {
        table.physics.step = before.back().time - before[before.size() - 2].time;
    }

    // What must last to be a failure needs all the run-up that there is. A shot starts things afresh anyway.
    const bool lasting = finding.property == Property::overlap || finding.property == Property::settling;
    const std::size_t wanted = !seen.framed ? 1 : lasting ? before.size() : run_up;
    std::size_t start = before.size() - 1;
    while (start > 0 && before.size() - start < wanted && !before[start].shot) --start;
    for (std::size_t tried = 0; tried < before.size(); ++tried) {
        Scene scene = starting_at(table, before[(start + before.size() - tried) % before.size()],
                                  std::max(finding.time, before.back().time));
        if (is_valid(scene)) return scene;
    }
    return std::nullopt;
}

}  // namespace carom
