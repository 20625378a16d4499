#include <carom/cli/output/terminal.hpp>
#include <carom/cli/results/results.hpp>
#include <carom/cli/run/evidence.hpp>
#include <carom/props/files/scene_file.hpp>
#include <carom/props/files/text.hpp>
#include <carom/props/search/shrink/shrink.hpp>

#include <fmt/format.h>

namespace carom {
namespace {

/// An engine that draws on chance may need a few goes to fail again.
constexpr int confirming_plays = 3;

}  // namespace

Scene Evidence::table_of(const std::string& family, std::uint64_t seed) const {
    return deal_table(*family_named(family), seed, plan_.brief);
}

std::string Evidence::keep(Scene scene, std::string_view what, const std::string& family, std::uint64_t seed,
                           const std::string& note) {
    scene.name = fmt::format("{} in {} {}", what, family, seed);
    scene.note = printable(note);
    const std::filesystem::path wanted = scene_path(out_, what, family, seed);
    KeptFile& file = files_[wanted];
    file = keep_file(wanted, scene_text(scene), file);
    return file.path.string();
}

bool Evidence::save_new(Summary& summary) {
    const std::size_t before = files_.size();
    for (auto& [name, family] : summary.families) {
        for (auto& [property, failure] : family.tally.failures) {
            if (!failure.scene.empty()) continue;
            failure.scene = keep(table_of(name, failure.seed), name_of(property), name, failure.seed,
                                 failure.finding.message);
            note(fmt::format("Found {} in {}, seed {}: {}", name_of(property), name, failure.seed,
                             failure.scene));
        }
        Comparison& comparison = family.tally.baseline;
        if (comparison.moved.count == 0 || !comparison.moved_scene.empty()) continue;
        const std::uint64_t seed = comparison.moved.first.front();
        comparison.moved_scene = keep(table_of(name, seed), "motion", name, seed,
                                      "It ends in another state than in the baseline.");
    }
    return files_.size() > before;
}

void Evidence::confirm(const std::string& family, Failure& failure) const {
    const Scene scene = table_of(family, failure.seed);
    const Property property = failure.finding.property;
    RemotePlayer player(plan_.engine);
    for (int play = 0; play < confirming_plays; ++play) {
        const Outcome outcome =
            player.play(scene, {.skip = plan_.skip, .rerun = !plan_.once, .stop_at = property});
        if (const Finding* again = find(outcome, property)) {
            failure.finding = *again;  // Its log holds nothing of earlier tables.
            return;
        }
        player.restart();
    }
    failure.repeats = false;
}

void Evidence::shrink_scene(const std::string& family, Failure& failure) {
    const Scene table = table_of(family, failure.seed);
    RemotePlayer player(plan_.engine);
    const Shrunk shrunk = shrink(table, failure.finding, player,
                                 {.skip = plan_.skip, .max_speed = plan_.brief.engine.max_speed});
    failure.finding = shrunk.finding;
    failure.shrunk = describe_shrinking(table, shrunk.scene);
    failure.scene =
        keep(shrunk.scene, name_of(shrunk.finding.property), family, failure.seed, shrunk.finding.message);
}

}  // namespace carom
