#include <carom/cli/commands/commands.hpp>
#include <carom/cli/options/options.hpp>

#include <carom/cli/results/results.hpp>
#include <carom/props/files/disk.hpp>
#include <carom/props/files/scene_file.hpp>
#include <carom/props/model/errors.hpp>
#include <carom/props/search/bugs/diagnose.hpp>

#include <fmt/format.h>

namespace carom {
namespace {

struct MergeRequest {
    std::vector<std::filesystem::path> folders;
    Destinations to;
};

/// For a summary that has only findings.
void bucket_findings(Summary& summary) {
    for (const auto& [name, family] : summary.families) {
        for (const auto& [property, failure] : family.tally.failures) {
            Diagnosis diagnosis = at_first_sight(read_scene_file(failure.scene), failure.finding);
            diagnosis.shrunk = failure.shrunk;
            diagnosis.repeats = failure.repeats;
            add_buckets(summary.buckets,
                        {{failure.finding.signature,
                          {failure.count, 0, false, 0, failure.seed, name, failure.finding, diagnosis}}});
        }
    }
}

/// The folder may have been moved since the shard ran, so its scenes are looked for beside its summary.
ShardResult read_shard(const std::filesystem::path& folder, const std::filesystem::path& out) {
    if (std::error_code error; equivalent(folder, out, error)) {
        throw InputError(fmt::format(
            "{} is also the --out, and its summary would be lost; choose another --out", folder.string()));
    }
    Summary summary = read_summary(folder / summary_file);
    const auto relocate = [&](std::string& scene) {
        scene = folder / std::filesystem::path(scene).filename();
    };
    for (auto& [name, family] : summary.families) {
        for (auto& [property, failure] : family.tally.failures) relocate(failure.scene);
        if (family.tally.baseline.moved.count > 0) relocate(family.tally.baseline.moved_scene);
    }
    for (Bug& bug : summary.bugs) relocate(bug.file);
    if (summary.buckets.empty() && summary.bugs.empty()) bucket_findings(summary);
    return {folder.string(), std::move(summary)};
}

/// Reads every scene before it writes any, so that a broken shard changes nothing.
void copy_scenes(Summary& summary, const std::filesystem::path& out) {
    struct Copy {
        std::string* scene;
        std::filesystem::path wanted;
        std::string text;
    };
    std::vector<Copy> copies;
    const auto add = [&](std::string& scene, const std::filesystem::path& wanted) {
        copies.push_back({&scene, wanted, scene_text(read_scene_file(scene))});
    };
    for (Bug& bug : summary.bugs) {
        const Diagnosis& diagnosis = bug.diagnosis;
        const std::string_view what = name_of(diagnosis.finding.property);
        const Scene scene = bug.file.empty() ? diagnosis.scene : read_scene_file(bug.file);
        copies.push_back({&bug.file, scene_path(out, what, bug.family, bug.seed, scene_label(summary, bug)),
                          evidence_text(scene, what, bug.family, bug.seed, diagnosis.finding.message)});
    }
    for (auto& [name, family] : summary.families) {
        for (auto& [property, failure] : family.tally.failures) {
            const Bug* bug = bug_called(summary, failure.bug);
            if (bug != nullptr && is_shown_by(*bug, name, failure)) continue;
            add(failure.scene, scene_path(out, name_of(property), name, failure.seed));
        }
        Comparison& comparison = family.tally.baseline;
        if (comparison.moved.count > 0) {
            add(comparison.moved_scene, scene_path(out, "motion", name, comparison.moved.first.front()));
        }
    }
    for (const Copy& copy : copies) *copy.scene = keep_file(copy.wanted, copy.text).path;
}

Exit merge_folders(const MergeRequest& request) {
    const FolderLock lock(request.to.out);
    claim_results(request.to, "shards");
    std::vector<ShardResult> shards;
    for (const std::filesystem::path& folder : request.folders) {
        shards.push_back(read_shard(folder, request.to.out));
    }
    Summary summary = merge_shards(std::move(shards));
    if (!summary.buckets.empty()) {
        sort_into_bugs(summary, [](const Bucket&) -> Diagnosis {
            throw InputError("a shard's buckets are incomplete");
        });
    }
    copy_scenes(summary, request.to.out);
    share_scenes(summary);
    return publish(summary, request.to, request.folders);
}

}  // namespace

Command merge_command() {
    const auto request = std::make_shared<MergeRequest>();
    return {.name = "merge",
            .about = "Join the results of shards into those of the whole run",
            .examples =
                "  carom run --seeds 1..100000 --shard 1/2 --out shards/1\n"
                "  carom run --seeds 1..100000 --shard 2/2 --out shards/2\n"
                "  carom merge shards/*",
            .options = {required(paths_option("DIR", "The --out folder of every shard, in any order",
                                              request->folders)),
                        out_option(request->to.out), counts_option(request->to.counts),
                        json_option(request->to.json), junit_option(request->to.junit)},
            .run = [request] { return merge_folders(*request); }};
}

}  // namespace carom
