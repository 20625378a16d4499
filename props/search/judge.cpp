#include <carom/props/search/archive.hpp>
#include <carom/props/search/interrupt.hpp>
#include <carom/props/search/judge.hpp>

#include <cassert>

namespace carom {
namespace {

void play_on_request(Station& station) {
    Scene scene;
    PlayOptions options;
    while (auto request = station.parent().receive()) {
        unpack_all(std::move(*request), scene, options.skip, options.rerun, options.stop_at,
                   options.most_legs);
        station.parent().send(pack(station.play(scene, options)));
    }
}

}  // namespace

Judge::Judge(EngineSpec spec) : spec_(std::move(spec)) { declaration_ = worker().declaration(); }

Worker& Judge::worker() {
    if (!worker_) worker_.emplace(spec_, play_on_request).declaration();
    return *worker_;
}

Outcome Judge::play(const Scene& scene, const PlayOptions& options) {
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
