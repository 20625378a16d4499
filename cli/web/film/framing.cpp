#include <carom/cli/web/film/framing.hpp>

#include <carom/props/families/given_table.hpp>

namespace carom::web {
namespace {

constexpr Box no_box{{infinity, infinity}, {-infinity, -infinity}};

Box disc_box(Vec2 centre, double radius) { return grown({centre, centre}, radius); }

Box path_box(const Track& track, double from, double to) {
    Box box = no_box;
    for (const Stretch& stretch : track) {
        for (const Key& key : keys_between(stretch, from, to)) {
            box = joined(box, {key.position, key.position});
        }
    }
    return box;
}

Box table_box(const Scene& scene) {
    Box box = scene.bounds.value_or(no_box);
    for (const Ball& ball : scene.balls) box = joined(box, disc_box(ball.position, ball.radius));
    box = joined(box, extent_of_fixtures(scene));
    return box == no_box ? Box{{-1, -1}, {1, 1}} : box;
}

double lead_of(const Finding& finding, const Replay& replay, double time) {
    const Film& film = replay.film;
    double lead = 0.5;
    for (const Index ball : finding.balls) {
        for (const double when : {std::max(film.from, time - film.step), time}) {
            if (const auto key = last_seen(film.tracks[ball], when); key && !is_zero(key->velocity)) {
                lead = std::min(lead, 5 * replay.scene.balls[ball].radius / length(key->velocity));
            }
        }
    }
    return film.framewise ? std::max(2.0, std::round(lead / film.step)) * film.step : lead;
}

bool still_with_ghosts(const Finding& finding, const Replay& replay, double time) {
    if (!replay.ghost || finding.balls.empty() || has_other_run(replay)) return false;
    return std::ranges::all_of(finding.balls, [&](Index ball) {
        const auto own = key_at(replay.film.tracks[ball], time);
        const auto ghost = key_at(replay.ghost->tracks[ball], time);
        return own && ghost && length(own->position - ghost->position) < replay.scene.balls[ball].radius / 2;
    });
}

/// A ghost that has long since gone its own way explains nothing.
Box with_near_ghosts(Box box, const Finding& finding, const Replay& replay, double time) {
    const Box near = grown(box, std::max(size(box).x, size(box).y) / 2);
    for (const Index ball : finding.balls) {
        const auto key = key_at(replay.ghost->tracks[ball], time);
        if (!key || !contains(near, key->position)) continue;
        box = joined(box, disc_box(key->position, replay.scene.balls[ball].radius));
    }
    return box;
}

}  // namespace

Spot spot_of(const Finding& finding, const Replay& replay) {
    const Film& film = replay.film;
    Spot spot{.time = std::clamp(finding.time, film.from, film.to)};
    spot.lead = lead_of(finding, replay, spot.time);
    const double from = std::max(film.from, spot.time - spot.lead);
    if (still_with_ghosts(finding, replay, spot.time)) spot.sequel = std::min(spot.lead, film.to - spot.time);
    const double to = spot.time + spot.sequel;
    for (const Index ball : finding.balls) {
        const auto key = last_seen(film.tracks[ball], spot.time);
        if (!key) continue;
        const Box path = joined(path_box(film.tracks[ball], from, to), {key->position, key->position});
        spot.box = joined(spot.box.value_or(no_box), grown(path, 2.5 * replay.scene.balls[ball].radius));
    }
    if (spot.box && replay.ghost) spot.box = with_near_ghosts(*spot.box, finding, replay, to);
    return spot;
}

Box whole_view(const Replay& replay) {
    const Scene& scene = replay.scene;
    const Film& film = replay.film;
    double until = film.to;
    if (!replay.findings.empty() && !replay.at && wall_count(scene) > 0) {
        const Spot spot = spot_of(replay.findings.front(), replay);
        until = std::min(until, spot.time + spot.lead);
    }
    Box view = table_box(scene);
    double margin = std::max(size(view).x, size(view).y) / 2;
    for (const Ball& ball : scene.balls) margin = std::max(margin, 12 * ball.radius);
    const Box limit = grown(view, margin);
    for (Index i = 0; i < ball_count(scene); ++i) {
        const Box path = grown(path_box(film.tracks[i], film.from, until), 2 * scene.balls[i].radius);
        if (meet(path, limit)) view = joined(view, {upper(path.min, limit.min), lower(path.max, limit.max)});
    }
    return view;
}

}  // namespace carom::web
