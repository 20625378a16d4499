#include <carom/props/files/parse.hpp>
#include <carom/props/search/batch/bug_json.hpp>
#include <carom/props/search/batch/finding_json.hpp>
#include <carom/props/search/batch/stored.hpp>
#include <carom/props/search/batch/summary.hpp>

#include <charconv>

namespace carom {
namespace {

template <class T>
PerProperty<T> stored_per_property(const Json& json) {
    PerProperty<T> values;
    for (const auto& entry : json.items()) values[stored_property(entry.key())] = entry.value().get<T>();
    return values;
}

Properties stored_properties(const Json& names) {
    Properties properties;
    for (const Json& name : names) properties.add(stored_property(name));
    return properties;
}

std::uint64_t stored_digest(const std::string& text) {
    std::uint64_t digest = 0;
    const char* end = text.data() + text.size();
    if (text.size() != 16 || std::from_chars(text.data(), end, digest, 16).ptr != end) {
        throw InputError("a digest is broken");
    }
    return digest;
}

SomeTables stored_tables(const Json& json) {
    SomeTables tables{json.at("count"), json.at("seeds")};
    if (tables.first.empty() != (tables.count == 0)) throw InputError("a list of seeds is broken");
    return tables;
}

Comparison stored_comparison(const Json& json) {
    Comparison comparison{json.at("compared"), stored_tables(json.at("moved")),
                          json.at("moved").value("scene", ""),
                          stored_per_property<std::uint64_t>(json.at("known"))};
    for (const auto& entry : json.at("gone").items()) {
        comparison.gone[stored_property(entry.key())] = stored_tables(entry.value());
    }
    return comparison;
}

FamilyResult stored_family(const Json& json) {
    Tally tally{json.at("tables"),
                json.at("shots"),
                json.at("failed"),
                stored_digest(json.at("digest")),
                stored_per_property<std::uint64_t>(json.at("checked")),
                stored_per_property<double>(json.at("strain"))};
    if (json.contains("contacts")) {
        tally.contacts = {json.at("contacts").at("seen"), json.at("contacts").at("judged")};
    }
    if (json.contains("baseline")) tally.baseline = stored_comparison(json.at("baseline"));
    return {json.at("version"), tally};
}

void read_results(const Json& json, Summary& summary) {
    for (const auto& entry : json.at("families").items()) {
        // The name becomes part of a file's name.
        if (!family_named(entry.key())) throw InputError("this carom has no family \"" + entry.key() + '"');
        summary.families[entry.key()] = stored_family(entry.value());
    }
    for (const Json& entry : json.at("findings")) {
        if (entry.contains("hidden")) continue;
        const auto family = summary.families.find(entry.at("family"));
        if (family == summary.families.end()) throw InputError("a finding is of a family that didn't run");
        const Finding finding = stored_finding(entry);
        family->second.tally.failures[finding.property] = {
            entry.at("count"),         entry.at("seed"),      finding, entry.at("scene"), entry.at("repeats"),
            entry.value("shrunk", ""), entry.value("bug", "")};
    }
    for (const Json& entry : json.value("bugs", Json::array())) summary.bugs.push_back(stored_bug(entry));
    summary.buckets = stored_buckets(json.value("buckets", Json::object()));
    summary.accepted = json.value("accepted", std::vector<std::string>{});
    const auto has_run = [&](const std::string& family) { return summary.families.contains(family); };
    if (!std::ranges::all_of(summary.bugs, [&](const Bug& bug) { return has_run(bug.family); }) ||
        !std::ranges::all_of(summary.buckets, [&](const auto& entry) {
            return !entry.second.diagnosis || has_run(entry.second.family);
        })) {
        throw InputError("a bug is of a family that didn't run");
    }
    for (const Json& entry : json.at("regressions")) {
        Replayed& scene = summary.regressions.emplace_back(Replayed{entry.at("file")});
        for (const Json& finding : entry.at("findings")) scene.findings.push_back(stored_finding(finding));
    }
}

void read_circumstances(const Json& json, Summary& summary) {
    summary.engine = {json.at("engine"), json.at("timeout")};
    for (const Json& name : json.at("skipped").at("by_request")) {
        add_skips(name.get<std::string>(), summary.skip);
    }
    json.at("skipped").at("families").get_to(summary.skipped_families);
    json.at("settings").get_to(summary.settings);
    summary.seeds = stored_range(json.at("seeds"));
    summary.played = stored_range(json.at("played"));
    summary.seconds = json.at("timing").at("seconds");
    if (json.contains("shard")) summary.shard = {json.at("shard").at("index"), json.at("shard").at("count")};
    if (summary.shard.index < 1 || summary.shard.index > summary.shard.count) {
        throw InputError("its shard is impossible");
    }
    const auto* ending = std::ranges::find(ending_names, json.at("ending").get<std::string>());
    summary.ending = ending == ending_names.end() ? Ending::running : Ending(ending - ending_names.begin());
    if (!json.contains("baseline")) return;
    const Json& use = json.at("baseline");
    summary.baseline = {use.at("file"),
                        stored_digest(use.at("digest")),
                        use.at("motion"),
                        stored_properties(use.at("expected_checks")),
                        use.value("outdated_families", std::vector<std::string>{}),
                        use.value("tables", ~std::uint64_t{0}),
                        stored_known_bugs(use)};
}

}  // namespace

Finding stored_finding(const Json& json) {
    Finding finding{stored_property(json.at("property")),
                    json.at("time"),
                    json.at("balls"),
                    {},
                    json.at("message"),
                    json.value("log", "")};
    if (json.contains("wall")) finding.wall = json.at("wall").get<Index>();
    finding.signature.site = finding.wall                ? Site::wall
                             : finding.balls.size() == 2 ? Site::ball
                                                         : Site::nothing;
    if (json.contains("signature")) finding.signature = stored_signature(json.at("signature"));
    finding.speed = json.value("speed", 0.0);
    finding.excess = json.value("excess", infinity);
    return finding;
}

Summary read_summary(const std::filesystem::path& path) {
    Summary summary;
    read_document(path, "summary", [&](const Json& json) {
        read_circumstances(json, summary);
        read_results(json, summary);
    });
    return summary;
}

}  // namespace carom
