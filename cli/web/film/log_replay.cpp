#include <carom/cli/web/film/log_replay.hpp>

#include <carom/cli/web/film/camera.hpp>
#include <carom/props/logs/log_judge.hpp>

namespace carom::web {
namespace {

/// Shows one of a log's scenes to a camera.
class LogCamera final : public LogWatcher {
  public:
    LogCamera(const Replay& replay, std::uint64_t line, std::size_t size)
        : replay_(replay), line_(line), size_(size) {}

    void begin(const LoggedScene& logged) override { wanted_ = logged.line == line_; }
    void legs(double time, const Motion& motion) override {
        if (wanted_) camera_at(motion.base.time_at(motion.from)).legs(time, motion);
    }
    void frame(const Frame& frame) override {
        if (!wanted_) return;
        camera_at(frame.time).frame(frame);
        if (frame.span == 0) return;
        shortest_ = std::min(shortest_, frame.span);
        longest_ = std::max(longest_, frame.span);
    }
    void shot(double time, Index ball, const BallState& state) override {
        if (wanted_ && camera_) camera_->shot(time, ball, state);
    }

    Film develop() && {
        Film film = std::move(camera_.value()).develop();
        if (longest_ > 0) film.step = shortest_;
        // The player can go frame by frame only on an even beat from zero.
        const double beats = film.from / film.step;
        film.framewise &= longest_ <= 1.001 * shortest_ && std::abs(beats - std::round(beats)) < 1e-3;
        return film;
    }

  private:
    Camera& camera_at(double time) {
        return camera_ ? *camera_
                       : camera_.emplace(replay_.scene, Declaration{}, std::max(time, focus_of(replay_)),
                                         size_, time);
    }

    const Replay& replay_;
    std::uint64_t line_;
    std::size_t size_;
    std::optional<Camera> camera_;
    double shortest_ = infinity;
    double longest_ = 0;
    bool wanted_ = false;
};

}  // namespace

Replay replay_of_log(const std::filesystem::path& log, const Take& take) {
    Replay replay;
    std::uint64_t line = 0;
    // Only a first reading tells where the failure is.
    LogJudge judge(
        take.skip, [](const auto&... /*found*/) {},
        [&](const LoggedScene& logged, const Outcome& outcome, const auto& /*unjudged*/) {
            if (line > 0 && (outcome.findings.empty() || !replay.findings.empty())) return;
            line = logged.line;
            replay = {.scene = logged.scene,
                      .engine = logged.declared.name,
                      .findings = outcome.findings,
                      .at = take.at};
        });
    read_log(log, judge);
    LogCamera camera(replay, line, take.size);
    read_log(log, camera);
    replay.film = std::move(camera).develop();
    replay.scene.duration = replay.film.scene_end;
    for (Index ball = 0; ball < ball_count(replay.scene); ++ball) {
        if (const auto key = key_at(replay.film.tracks[ball], replay.film.from)) {
            replay.scene.balls[ball].position = key->position;
        }
    }
    return replay;
}

}  // namespace carom::web
