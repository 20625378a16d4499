#include <carom/cli/commands/commands.hpp>
#include <carom/cli/options/options.hpp>
#include <carom/cli/output/terminal.hpp>
#include <carom/cli/results/print.hpp>
#include <carom/cli/results/results.hpp>
#include <carom/props/files/disk.hpp>
#include <carom/props/files/scene_file.hpp>
#include <carom/props/model/errors.hpp>

#include <fmt/format.h>

namespace carom {
namespace {

struct MergeRequest {
    std::vector<std::filesystem::path> folders;
    Destinations to;
};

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
    for (auto& [name, family] : summary.families) {
        for (auto& [property, failure] : family.tally.failures) {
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
    copy_scenes(summary, request.to.out);

    print_counts(summary);
    for (const auto& [name, family] : summary.families) {
        for (const auto& [property, failure] : family.tally.failures) {
            print_failure(case_of(summary, name, failure));
        }
    }
    return publish(summary, request.to, has_failed(summary), request.folders);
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
                        out_option(request->to.out), json_option(request->to.json),
                        junit_option(request->to.junit)},
            .run = [request] { return merge_folders(*request); }};
}

}  // namespace carom
