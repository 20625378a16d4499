#include <carom/props/files/text.hpp>
#include <carom/props/process/interrupt.hpp>
#include <carom/props/search/shrink/shrinker.hpp>

#include <fmt/format.h>

namespace carom {
namespace {

/// The passes that make a scene smaller come first, since all later plays gain from them.
bool cut_down(Shrinker& shrinker) {
    // A simpler scene may fail later, so the end keeps its distance until the last.
    end_after_failure(shrinker, 4);
    bool simpler = fold_first_shot(shrinker);
    simpler |= start_before_failure(shrinker);
    simpler |= keep_only_the_guilty(shrinker);
    simpler |= keep_one_or_two(shrinker);
    simpler |= drop_parts(shrinker);
    simpler |= drop_features(shrinker);
    simpler |= bisect_duration(shrinker);
    return simpler;
}

void run_passes(Shrinker& shrinker) {
    constexpr int most_rounds = 8;
    for (int round = 0; round < most_rounds && !shrinker.spent(); ++round) {
        // Rounding waits until nothing else helps, because a later start undoes it.
        if (cut_down(shrinker) && round < most_rounds / 2) continue;
        move_to_origin(shrinker);
        if (!round_numbers(shrinker) || !drop_parts(shrinker)) break;
    }
    round_numbers(shrinker);
    if (make_plain(shrinker)) {
        shrinker.least_excess = std::min(0.98 * shrinker.finding().excess, plain_excess);
        round_numbers(shrinker);
    }
    shrinker.least_excess = 0;
    end_after_failure(shrinker, 1);
    if (shrinker.finding().property == Property::escape) drop_far_walls(shrinker);
}

}  // namespace

std::string size_in_words(const Scene& scene) {
    return counted(scene.balls.size(), "ball") + " and " + counted(wall_count(scene), "wall");
}

Shrunk shrink(const Scene& scene, const Finding& finding, const Declaration& engine, const PlayScene& play,
              const ShrinkOptions& options) {
    if (finding.property == Property::expectation) return {scene, finding};
    Shrinker shrinker(scene, finding, engine, play, options);
    try {
        run_passes(shrinker);
    } catch (const Interrupted&) {
        // The caller sees `interrupted()`, and still has a scene to save.
    }
    return shrinker.best();
}

Shrunk shrink(const Scene& scene, const Finding& finding, RemotePlayer& player, ShrinkOptions options) {
    options.hangs = std::min(options.hangs, hangs_affordable(player.spec()));
    const auto play = [&](const Scene& candidate, const PlayOptions& how) {
        return player.play(candidate, how);
    };
    return shrink(scene, finding, player.declaration(), play, options);
}

Shrunk shrink(const Scene& scene, const Finding& finding, Engine& engine, const ShrinkOptions& options) {
    Player player(engine);
    const auto play = [&](const Scene& candidate, const PlayOptions& how) {
        return player.play(candidate, how);
    };
    return shrink(scene, finding, engine.declaration(), play, options);
}

std::string describe_shrinking(const Scene& before, const Scene& after) {
    const std::string from = size_in_words(before);
    const std::string to = size_in_words(after);
    return from == to ? fmt::format("The smallest scene found has {}.", to)
                      : fmt::format("Shrunk from {} to {}.", from, to);
}

}  // namespace carom
