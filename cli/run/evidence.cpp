#include <carom/cli/output/terminal.hpp>
#include <carom/cli/results/results.hpp>
#include <carom/cli/run/evidence.hpp>
#include <carom/props/files/scene_file.hpp>
#include <carom/props/files/text.hpp>
#include <carom/props/process/interrupt.hpp>
#include <carom/props/search/bugs/diagnose.hpp>

#include <fmt/format.h>

namespace carom {

Scene Evidence::table_of(const std::string& family, std::uint64_t seed) const {
    return deal_table(*family_named(family), seed, plan_.brief);
}

std::string Evidence::keep(const Scene& scene, std::string_view what, const std::string& family,
                           std::uint64_t seed, const std::string& note, std::string_view label) {
    const std::filesystem::path wanted = scene_path(out_, what, family, seed, label);
    KeptFile& file = files_[wanted];
    // A shard keeps its tables for `merge`, which may choose another scene for a bug.
    file = keep_file(wanted, evidence_text(scene, what, family, seed, note),
                     plan_.shard.count > 1 ? KeptFile{} : file);
    return file.path.string();
}

bool Evidence::save_new(Summary& summary) {
    const std::size_t before = files_.size();
    for (auto& [name, family] : summary.families) {
        for (auto& [property, failure] : family.tally.failures) {
            if (!failure.scene.empty()) continue;
            failure.scene = keep(table_of(name, failure.seed), name_of(property), name, failure.seed,
                                 failure.finding.message);
            if (files_.size() == 1) {
                note("A table has failed. In case the run is cut short, it is saved as " + failure.scene);
            }
        }
        Comparison& comparison = family.tally.baseline;
        if (comparison.moved.count == 0 || !comparison.moved_scene.empty()) continue;
        const std::uint64_t seed = comparison.moved.first.front();
        comparison.moved_scene = keep(table_of(name, seed), "motion", name, seed,
                                      "It ends in another state than in the baseline.");
    }
    return files_.size() > before;
}

Diagnosis Evidence::examine(const Bucket& bucket) const {
    const Scene table = table_of(bucket.family, bucket.seed);
    show_progress(fmt::format("Shrinking {} in {}, seed {}", name_of(bucket.finding.property), bucket.family,
                              bucket.seed));
    try {
        // What a hang needs is no part of its bug's id, and is slow to find.
        if (!interrupted() && (shrinks_ || bucket.finding.property != Property::hang)) {
            Skips skip = plan_.skip;
            if (plan_.once) skip.bits |= rerun_properties.bits;
            Diagnosis diagnosis = diagnose(table, bucket.finding, plan_.engine,
                                           {.skip = skip, .max_speed = plan_.brief.engine.max_speed});
            return shrinks_ ? diagnosis : as_dealt(std::move(diagnosis), table, bucket.finding);
        }
    } catch (const Interrupted&) {
        // The table is still worth having.
    }
    return at_first_sight(table, bucket.finding);
}

void Evidence::save(Bug& bug, std::string_view label) {
    const Diagnosis& diagnosis = bug.diagnosis;
    bug.file = keep(diagnosis.scene, name_of(diagnosis.finding.property), bug.family, bug.seed,
                    diagnosis.finding.message, label);
}

}  // namespace carom
