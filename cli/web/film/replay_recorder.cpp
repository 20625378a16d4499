#include <carom/cli/web/film/replay_recorder.hpp>

#include <carom/cli/web/film/camera.hpp>
#include <carom/cli/web/film/framing.hpp>
#include <carom/props/process/interrupt.hpp>
#include <carom/props/search/workers/archive.hpp>

namespace carom::web {
namespace {

/// In a crowd only the guilty balls get a ghost: chaos soon makes the rest mere clutter.
constexpr std::size_t most_ghosts = 40;

/// The last byte of a message from the worker.
enum class Reel : char { legs, frame, shot, outcome };

template <class... Parts>
void send_reel(const Parent& parent, Reel reel, const Parts&... parts) {
    parent.send(pack_all(parts...) + char(reel));
}

class Relay final : public Watcher {
  public:
    explicit Relay(Parent& parent) : parent_(parent) {}

    void legs(double /*time*/, const Motion& motion) override {
        send_reel(parent_, Reel::legs, motion.base, motion.from, motion.to, motion.legs, motion.impacts);
    }
    void frame(const Frame& frame) override {
        const auto& [time, span, balls] = frame;
        send_reel(parent_, Reel::frame, time, span, cereal::binary_data(balls.data(), balls.size_bytes()));
    }
    void shot(double time, Index ball, const BallState& state) override {
        send_reel(parent_, Reel::shot, time, ball, state);
    }

  private:
    Parent& parent_;
};

void relay_on_request(WorkerContext& context) {
    Relay relay(context.parent());
    PlayOptions options{.recorder = &relay};
    Scene scene;
    while (auto request = context.parent().receive()) {
        unpack_all(std::move(*request), scene, options.skip, options.rerun);
        send_reel(context.parent(), Reel::outcome, context.play(scene, options).findings);
    }
}

void show_reel(Reel reel, std::string message, std::size_t ball_count, Watcher& recorder) {
    double time = 0;
    if (reel == Reel::legs) {
        Motion motion;
        unpack_all(std::move(message), motion.base, motion.from, motion.to, motion.legs, motion.impacts);
        recorder.legs(motion.base.time_at(motion.to), motion);
    } else if (reel == Reel::frame) {
        double span = 0;
        std::vector<BallState> balls(ball_count);
        auto bytes = cereal::binary_data(balls.data(), std::span(balls).size_bytes());
        unpack_all(std::move(message), time, span, bytes);
        recorder.frame({time, span, balls});
    } else {
        Index ball = 0;
        BallState state;
        unpack_all(std::move(message), time, ball, state);
        recorder.shot(time, ball, state);
    }
}

/// Throws `EngineFailure` once the worker has been silent for `seconds`.
void await_news(Process& process, double seconds) {
    const double deadline = seconds_now() + seconds;
    while (!process.has_news()) {
        if (seconds_now() > deadline) throw EngineFailure(Property::hang, "The engine stopped answering.");
        Process::wait_for_any(std::array{&process}, deadline - seconds_now());
    }
}

Take unchecked_take(std::size_t size) {
    Take take{.size = size, .rerun = false};
    for (const PropertyInfo& info : all_properties) take.skip.add(info.property);
    return take;
}

}  // namespace

const Declaration& ReplayRecorder::declaration() {
    if (!worker_) worker_.emplace(spec_, relay_on_request);
    return worker_->declaration();
}

Replay ReplayRecorder::record(const Scene& scene, const Take& take) {
    Replay replay{.scene = scene, .engine = spec_.name, .at = take.at};
    // Only a first run tells where the failure is, and a second is needed only if it fell outside the film.
    for (int run = 0; run < 2; ++run) {
        auto [film, findings] = shoot(scene, take, focus_of(replay));
        std::stable_partition(findings.begin(), findings.end(),
                              [&](const Finding& finding) { return finding.property == take.about; });
        replay.film = std::move(film);
        replay.findings = std::move(findings);
        if (holds(replay.film, focus_of(replay))) break;
    }
    if (!replay.findings.empty()) add_sequel(replay, take.size);
    if (spec_.name != "exact") replay.ghost = ghost_of(replay, take.size);
    return replay;
}

ReplayRecorder::Footage ReplayRecorder::shoot(const Scene& scene, const Take& take, double focus) {
    Camera camera(scene, declaration(), focus, take.size);
    Footage footage;
    try {
        worker_->send(pack_all(scene, take.skip, take.rerun));
        for (Reel reel{}; reel != Reel::outcome;) {
            if (take.patience) await_news(worker_->process(), *take.patience);
            std::string message = worker_->receive().value();
            reel = Reel(message.back());
            if (reel == Reel::outcome) {
                unpack_all(std::move(message), footage.findings);
            } else {
                show_reel(reel, std::move(message), scene.balls.size(), camera);
            }
        }
    } catch (const EngineFailure& failure) {
        worker_.reset();
        footage.findings = outcome_of(failure).findings;
    }
    footage.film = std::move(camera).develop();
    if (!worker_) footage.findings.front().time = footage.film.scene_end;
    return footage;
}

/// A shrunk scene ends a frame or two after its failure, before the eye can tell what went wrong.
void ReplayRecorder::add_sequel(Replay& replay, std::size_t size) {
    const Finding& finding = replay.findings.front();
    const Spot spot = spot_of(finding, replay);
    Scene scene = replay.scene;
    scene.duration = spot.time + spot.lead;
    const bool ran_out = replay.film.to > replay.scene.duration - replay.film.step;
    if (replay.at || !spot.box || !ran_out || scene.duration <= replay.film.to) return;
    Take take = unchecked_take(size);
    take.patience = patience_with_a_hang;
    Film longer = shoot(scene, take, spot.time).film;
    // An engine that doesn't repeat itself may have gone another way.
    const bool same = std::all_of(finding.balls.begin(), finding.balls.end(), [&](Index ball) {
        const auto first = last_seen(replay.film.tracks[ball], spot.time);
        const auto second = last_seen(longer.tracks[ball], spot.time);
        return first && second && length(first->position - second->position) < scene.balls[ball].radius / 10;
    });
    if (same && longer.to > replay.film.to) replay.film = std::move(longer);
}

std::optional<Film> ReplayRecorder::ghost_of(const Replay& replay, std::size_t size) {
    std::vector<bool> wanted(replay.scene.balls.size(), replay.scene.balls.size() <= most_ghosts);
    for (const Finding& finding : replay.findings) {
        for (const Index ball : finding.balls) wanted[ball] = true;
    }
    if (replay.film.to == 0 || std::find(wanted.begin(), wanted.end(), true) == wanted.end()) return {};
    Scene scene = replay.scene;
    scene.duration = replay.film.to;

    if (!exact_) exact_ = std::make_unique<ReplayRecorder>(EngineSpec{});
    Film ghost = exact_->shoot(scene, unchecked_take(size), focus_of(replay)).film;
    for (Index ball = 0; ball < ball_count(scene); ++ball) {
        if (!wanted[ball]) ghost.tracks[ball].clear();
    }
    crop(ghost, focus_of(replay), size / 2);
    return ghost;
}

}  // namespace carom::web
