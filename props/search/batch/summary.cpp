#include <carom/props/files/text.hpp>
#include <carom/props/model/errors.hpp>
#include <carom/props/search/batch/summary.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace carom {
namespace {

/// What all shards of one run have in common.
Settings identity_of(const Summary& summary) {
    Settings identity = summary.settings;
    identity["engine"] = summary.engine.name;
    identity["seeds"] = to_text(summary.seeds);
    identity["the number of shards"] = std::to_string(summary.shard.count);
    for (const auto& [name, family] : summary.families) {
        identity["family " + name] = fmt::format("version {}", family.version);
    }
    if (!summary.accepted.empty()) identity["accept"] = fmt::to_string(fmt::join(summary.accepted, ","));
    if (summary.baseline) {
        identity["baseline"] = digest_text(summary.baseline->digest);
        identity["comparing motion"] = summary.baseline->motion ? "on" : "off";
    }
    return identity;
}

void refuse_strangers(const std::vector<ShardResult>& shards) {
    for (const auto& [name, summary] : shards) {
        if (summary.ending < Ending::interrupted) continue;
        throw InputError(fmt::format("{}: shard {}/{} did not finish; run it again", name,
                                     summary.shard.index, summary.shard.count));
    }
    const ShardResult& first = shards.front();
    for (const auto& [name, summary] : shards) {
        const std::string other =
            differences(identity_of(first.summary), "in the first", identity_of(summary), "in the second");
        if (other.empty()) continue;
        throw InputError(fmt::format("{} and {} are not of one run: {}", first.name, name, other));
    }
}

/// The shards are in order.
void refuse_gaps(const std::vector<ShardResult>& shards) {
    constexpr std::size_t most_named = 20;
    const std::uint64_t count = shards.front().summary.shard.count;
    std::map<std::uint64_t, std::string> names;
    for (const auto& [name, summary] : shards) {
        const auto [earlier, fresh] = names.emplace(summary.shard.index, name);
        if (fresh) continue;
        throw InputError(fmt::format("shard {}/{} is repeated: in {} and in {}", earlier->first, count,
                                     earlier->second, name));
    }
    std::vector<std::string> missing;
    for (std::uint64_t index = 1; index <= count && missing.size() <= most_named; ++index) {
        if (!names.contains(index)) {
            missing.push_back(missing.size() < most_named ? fmt::format("{}/{}", index, count) : "more");
        }
    }
    if (missing.size() == 1) throw InputError(fmt::format("shard {} is missing", missing.front()));
    if (!missing.empty()) throw InputError(fmt::format("shards {} are missing", fmt::join(missing, ", ")));
}

}  // namespace

Tally total_of(const Summary& summary) {
    Tally total;
    for (const auto& [name, family] : summary.families) total.add(family.tally);
    return total;
}

Properties lost_checks(const Summary& summary) {
    Properties lost;
    if (!summary.baseline || summary.shard.count > 1 || summary.ending > Ending::time) return lost;
    const Tally total = total_of(summary);
    for (const PropertyInfo& info : all_properties) {
        if (summary.baseline->expected.has(info.property) && total.checked[info.property] == 0) {
            lost.add(info.property);
        }
    }
    return lost;
}

bool has_failed(const Summary& summary) {
    const Tally total = total_of(summary);
    return std::ranges::any_of(summary.bugs, std::mem_fn(&Bug::fails)) || total.baseline.moved.count > 0 ||
           !lost_checks(summary).empty() ||
           std::ranges::any_of(summary.regressions,
                               [](const Replayed& scene) { return !scene.findings.empty(); });
}

Summary merge_shards(std::vector<ShardResult> shards) {
    std::ranges::stable_sort(
        shards, [](const auto& a, const auto& b) { return a.summary.shard.index < b.summary.shard.index; });
    refuse_strangers(shards);
    refuse_gaps(shards);

    Summary whole = shards.front().summary;
    whole.shard = {};
    for (auto shard = shards.begin() + 1; shard != shards.end(); ++shard) {
        const Summary& part = shard->summary;
        for (const auto& [name, family] : part.families) whole.families[name].tally.add(family.tally);
        add_buckets(whole.buckets, part.buckets);
        whole.played = common(whole.played, part.played);
        whole.ending = std::max(whole.ending, part.ending);
        whole.seconds += part.seconds;
        if (whole.baseline) whole.baseline->expected.bits &= part.baseline->expected.bits;
    }
    return whole;
}

}  // namespace carom
