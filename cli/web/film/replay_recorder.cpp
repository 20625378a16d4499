#include <carom/cli/web/film/replay_recorder.hpp>

#include <carom/cli/web/film/camera.hpp>
#include <carom/cli/web/film/framing.hpp>

namespace carom::web {
namespace {

/// In a crowd only the guilty balls get a ghost: chaos soon makes the rest mere clutter.
constexpr std::size_t most_ghosts = 40;

Take unchecked_take(std::size_t size) { return {.size = size, .skip = every_property, .rerun = false}; }

Film film_of_other_run(const Replay& replay, const Declaration& engine, std::size_t size) {
    Camera camera(replay.scene, engine, focus_of(replay), size);
    for (const auto& [time, balls] : replay.findings.front().other_run) camera.frame({time, 0, balls});
    Film film = std::move(camera).develop();
    // Nothing is known of it after the finding.
    film.scene_end = film.to + replay.scene.duration;
    return film;
}

}  // namespace

Replay ReplayRecorder::record(const Scene& scene, const Take& take) {
    Replay replay{.scene = scene, .engine = player_.spec().name, .at = take.at};
    // Only a first run tells where the failure is, and a second is needed only if it fell outside the film.
    for (int run = 0; run < 2; ++run) {
        auto [film, findings] = shoot(scene, take, focus_of(replay));
        std::ranges::stable_partition(findings, [&](const Finding& finding) {
            return take.about && finding.signature.is_like(*take.about);
        });
        replay.film = std::move(film);
        replay.findings = std::move(findings);
        if (holds(replay.film, focus_of(replay))) break;
    }
    if (!replay.findings.empty()) add_sequel(replay, take.size);
    if (has_other_run(replay)) {
        replay.ghost = film_of_other_run(replay, declaration(), take.size);
    } else if (player_.spec().name != "exact") {
        replay.ghost = ghost_of(replay, take.size);
    }
    return replay;
}

ReplayRecorder::Footage ReplayRecorder::shoot(const Scene& scene, const Take& take, double focus) {
    Camera camera(scene, declaration(), focus, take.size);
    Outcome outcome =
        player_.play(scene, {.skip = take.skip, .rerun = take.rerun, .recorder = &camera}, take.patience);
    Footage footage{std::move(camera).develop(), std::move(outcome.findings)};
    for (Finding& other : outcome.others) {
        if (take.about && other.signature.is_like(*take.about)) footage.findings.push_back(std::move(other));
    }
    // A worker that died took its clock with it.
    if (outcome.balls.empty() && !footage.findings.empty()) {
        footage.findings.front().time = footage.film.scene_end;
    }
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
    const bool same = std::ranges::all_of(finding.balls, [&](Index ball) {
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
    if (replay.film.to == 0 || !std::ranges::contains(wanted, true)) return {};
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
