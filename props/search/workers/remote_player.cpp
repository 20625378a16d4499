#include <carom/props/process/interrupt.hpp>
#include <carom/props/search/workers/archive.hpp>
#include <carom/props/search/workers/remote_player.hpp>

#include <cassert>

namespace carom {
namespace {

void play_on_request(WorkerContext& context) {
    Scene scene;
    PlayOptions options;
    while (auto request = context.parent().receive()) {
        unpack_all(std::move(*request), scene, options.skip, options.rerun, options.stop_at,
                   options.most_legs);
        context.parent().send(pack(context.play(scene, options)));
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

Outcome RemotePlayer::play(const Scene& scene, const PlayOptions& options) {
    assert(options.recorder == nullptr);
    if (interrupted()) throw Interrupted{};
    try {
        worker().send(pack_all(scene, options.skip, options.rerun, options.stop_at, options.most_legs));
        return unpack<Outcome>(worker().receive().value());
    } catch (const EngineFailure& failure) {
        restart();
        return outcome_of(failure, options.skip);
    } catch (...) {
        restart();
        throw;
    }
}

}  // namespace carom
