#include <carom/props/model/validity.hpp>
#include <carom/props/process/interrupt.hpp>
#include <carom/props/search/shrink/shrinker.hpp>

namespace carom {
namespace {

/// Runs no more than it takes to see `property` fail.
PlayOptions options_to_see(const Scene& scene, Property property, Skips skip) {
    for (const PropertyInfo& info : all_properties) {
        if (rerun_properties.has(info.property) && info.property != property) skip.add(info.property);
    }
    // A rounder number can leave a ball rattling in a slot, with no end of impacts.
    return {.skip = skip,
            .rerun = rerun_properties.has(property),
            .stop_at = property,
            .most_legs = 10000 + 100 * scene.balls.size()};
}

Demands limit_for(const Scene& scene, const Declaration& engine, const ShrinkOptions& options) {
    Demands allowed = demands_allowed(engine);
    allowed.speed = options.max_speed.value_or(allowed.speed);
    return harder(demands_of(scene), allowed);
}

Scene without_expectation(Scene scene) {
    scene.expect.reset();
    return scene;
}

/// What happens long after the failure says nothing about it, and may be slow to play.
Scene up_to_failure(Scene scene, const Finding& finding) {
    if (finding.time > 0) scene.duration = std::min(scene.duration, finding.time + scene.physics.step);
    return without_expectation(std::move(scene));
}

}  // namespace

Shrinker::Shrinker(const Scene& scene, const Finding& finding, const Declaration& engine,
                   const PlayScene& play, const ShrinkOptions& options)
    : engine_(engine),
      play_(play),
      options_(options),
      play_options_(options_to_see(scene, finding.property, options.skip)),
      best_{without_expectation(scene), finding},
      limit_(limit_for(scene, engine, options)),
      controls_(up_to_failure(scene, finding), finding.property, engine, play_options_) {}

bool Shrinker::spent() const {
    return effort_ >= options_.plays || hangs_ >= options_.hangs || interrupted();
}

PlayOptions Shrinker::options_to_see_all() const {
    PlayOptions options = play_options_;
    options.stop_at.reset();
    return options;
}

std::optional<Outcome> Shrinker::try_out(const Scene& scene, const PlayOptions& options) {
    if (spent() || scene.balls.empty()) return std::nullopt;
    if (!is_valid(scene) || why_unplayable(scene, engine_) || !within(demands_of(scene), limit_)) {
        // Even a refusal takes time on a crowded scene.
        effort_ += double(scene.balls.size()) / 1000;
        return std::nullopt;
    }
    return play_counted(scene, options);
}

bool Shrinker::attempt(Scene candidate) {
    if (candidate == scene()) return false;
    const auto outcome =
        try_out(candidate, is_first_ || !options_.keeps_kind ? play_options_ : options_to_see_all());
    if (!outcome) return false;
    const Finding* same = find_any(*outcome, [&](const Finding& other) {
        return options_.keeps_kind ? other.signature.is_like(finding().signature)
                                   : other.property == finding().property;
    });
    if (same == nullptr || same->excess < least_excess || !controls_.hold(candidate)) return false;
    is_first_ = same == find(*outcome, same->property);
    best_.scene = std::move(candidate);
    best_.finding = *same;
    return true;
}

Outcome Shrinker::play_until(double time) {
    Scene shorter = scene();
    shorter.duration = time;
    return play_counted(shorter, {.skip = options_.skip, .rerun = false});
}

Outcome Shrinker::play_counted(const Scene& scene, const PlayOptions& options) {
    Outcome outcome = play_(scene, options);
    const double moves = double(scene.balls.size()) * (1 + outcome.time / step() / 16);
    const double work = moves + double(outcome.collisions.ball + outcome.collisions.wall);
    // However large the scene, there are plays enough to cut it down.
    effort_ += std::min(1 + work / 1000, std::max(1.0, options_.plays / 64.0));
    if (find(outcome, Property::hang) != nullptr) ++hangs_;
    ++best_.plays;
    return outcome;
}

}  // namespace carom
