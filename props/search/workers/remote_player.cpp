#include <carom/props/search/workers/remote_player.hpp>

#include <carom/props/process/interrupt.hpp>
#include <carom/props/search/workers/archive.hpp>

namespace carom {
namespace {

/// The last byte of a message from the worker.
enum class Part : char { legs, frame, shot, outcome };

/// Sends the motion as it comes, so that a crash or a hang loses nothing that came before it.
struct Relay final : Watcher {
    explicit Relay(Parent& to) : parent(to) {}

    void send(Part part, const auto&... values) const { parent.send(pack(values...) + char(part)); }
    void legs(double time, const Motion& motion) override { send(Part::legs, time, motion); }
    void shot(double time, Index ball, const BallState& state) override {
        send(Part::shot, time, ball, state);
    }
    void frame(const Frame& frame) override {
        send(Part::frame, frame.time, frame.span, std::vector(frame.balls.begin(), frame.balls.end()));
    }

    Parent& parent;
};

void show(Part part, std::string message, Watcher& watcher) {
    double time = 0;
    if (Motion motion; part == Part::legs) {
        unpack_all(std::move(message), time, motion);
        watcher.legs(time, motion);
    } else if (std::vector<BallState> balls; part == Part::frame) {
        double span = 0;
        unpack_all(std::move(message), time, span, balls);
        watcher.frame({time, span, balls});
    } else {
        Index ball = 0;
        BallState state;
        unpack_all(std::move(message), time, ball, state);
        watcher.shot(time, ball, state);
    }
}

void play_on_request(WorkerContext& context) {
    Relay relay(context.parent);
    Scene scene;
    PlayOptions options;
    bool watched = false;
    while (auto request = context.parent.receive()) {
        unpack_all(std::move(*request), scene, options.skip, options.rerun, options.stop_at,
                   options.most_legs, watched);
        options.recorder = watched ? &relay : nullptr;
        relay.send(Part::outcome, context.play(scene, options));
    }
}

}  // namespace

RemotePlayer::RemotePlayer(EngineSpec spec) : spec_(std::move(spec)) {
    declaration_ = worker().declaration();
}

Worker& RemotePlayer::worker() {
    if (!worker_) worker_.emplace(spec_, play_on_request).declaration();
    return *worker_;
}

Outcome RemotePlayer::play(const Scene& scene, const PlayOptions& options, std::optional<double> patience) {
    if (interrupted()) throw Interrupted{};
    try {
        worker().process().set_patience(patience.value_or(silence_allowed(spec_)));
        worker().send(pack(scene, options.skip, options.rerun, options.stop_at, options.most_legs,
                           options.recorder != nullptr));
        for (;;) {
            std::string message = worker().process().receive().value();
            const auto part = Part(message.back());
            if (part == Part::outcome) return unpack<Outcome>(std::move(message));
            show(part, std::move(message), *options.recorder);
        }
    } catch (const EngineFailure& failure) {
        restart();
        return outcome_of(failure, options.skip);
    } catch (...) {
        restart();
        throw;
    }
}

}  // namespace carom
