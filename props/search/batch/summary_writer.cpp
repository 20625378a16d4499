#include <carom/props/files/text.hpp>
#include <carom/props/search/batch/bug_json.hpp>
#include <carom/props/search/batch/finding_json.hpp>
#include <carom/props/search/batch/stored.hpp>
#include <carom/props/search/batch/summary.hpp>

namespace carom {
namespace {

Json counts_json(const Tally& tally) {
    return {{"tables", tally.tables},
            {"shots", tally.shots},
            {"failed", tally.failed},
            {"digest", digest_text(tally.digest)},
            {"checked", per_property_json(tally.checked)},
            {"contacts", {{"seen", tally.contacts.seen}, {"judged", tally.contacts.judged}}}};
}

Json tables_json(const SomeTables& tables) { return {{"count", tables.count}, {"seeds", tables.first}}; }

Json comparison_json(const Comparison& comparison) {
    Json json{{"compared", comparison.tables},
              {"known", per_property_json(comparison.known)},
              {"gone", Json::object()},
              {"moved", tables_json(comparison.moved)}};
    for (const auto& [property, tables] : comparison.gone) {
        json["gone"][name_of(property).data()] = tables_json(tables);
    }
    if (comparison.moved.count > 0) json["moved"]["scene"] = comparison.moved_scene;
    return json;
}

Json failure_json(const std::string& family, const Failure& failure) {
    Json json{{"property", nullptr}, {"family", family}, {"seed", failure.seed}, {"count", failure.count}};
    json.update(finding_json(failure.finding));
    json["scene"] = failure.scene;
    json["repeats"] = failure.repeats;
    if (!failure.shrunk.empty()) json["shrunk"] = failure.shrunk;
    if (!failure.bug.empty()) json["bug"] = failure.bug;
    return json;
}

Json skipped_json(const Summary& summary, const Tally& total) {
    Properties unapplied;
    for (const PropertyInfo& info : all_properties) {
        if (total.checked[info.property] == 0) unapplied.add(info.property);
    }
    return {{"families", summary.skipped_families},
            {"properties", names_of(unapplied)},
            {"by_request", names_of(summary.skip)}};
}

Json baseline_use_json(const Summary& summary, const Tally& total) {
    const BaselineUse& use = *summary.baseline;
    Json json{{"file", use.file},
              {"digest", digest_text(use.digest)},
              {"motion", use.motion},
              {"compared", total.baseline.tables},
              {"moved", total.baseline.moved.count},
              {"outdated_families", use.outdated},
              {"expected_checks", names_of(use.expected)},
              {"lost_checks", names_of(lost_checks(summary))},
              {"tables", use.tables},
              {"fixed", Json::array()}};
    if (use.bugs) json["bugs"] = known_bugs_json(*use.bugs);
    if (covers_baseline(summary)) json["fixed"] = known_bugs_json(missing_bugs(summary));
    return json;
}

void add_families(Json& json, const Summary& summary) {
    json["findings"] = Json::array();
    json["families"] = Json::object();
    for (const auto& [name, family] : summary.families) {
        for (const auto& [property, failure] : family.tally.failures) {
            json["findings"].push_back(failure_json(name, failure));
            if (summary.shard.count > 1) {
                json["findings"].back()["signature"] = to_text(failure.finding.signature);
            }
        }
        Json entry{{"version", family.version}};
        entry.update(counts_json(family.tally));
        entry["strain"] = per_property_json(family.tally.strain);
        if (summary.baseline) entry["baseline"] = comparison_json(family.tally.baseline);
        json["families"][name] = std::move(entry);
    }
}

/// A bug gets a finding of its own if those of other bugs come first in every family.
void add_hidden_findings(Json& findings, const Summary& summary) {
    for (const Bug& bug : summary.bugs) {
        const auto is_its = [&](const Json& finding) { return finding.value("bug", "") == bug.id; };
        if (!bug.fails() || std::ranges::any_of(findings, is_its)) continue;
        const Diagnosis& diagnosis = bug.diagnosis;
        findings.push_back(failure_json(bug.family, {bug.tables, bug.seed, diagnosis.finding, bug.file,
                                                     diagnosis.repeats, diagnosis.shrunk, bug.id}));
        findings.back()["hidden"] = true;
    }
}

}  // namespace

Json finding_json(const Finding& finding) {
    Json json{{"property", name_of(finding.property)}, {"time", finding.time}, {"balls", finding.balls}};
    if (finding.wall) json["wall"] = *finding.wall;
    json["message"] = finding.message;
    if (!finding.log.empty()) json["log"] = finding.log;
    return json;
}

Json findings_json(const std::vector<Finding>& findings) {
    Json list = Json::array();
    for (const Finding& finding : findings) list.push_back(finding_json(finding));
    return list;
}

std::string summary_text(const Summary& summary) {
    const Tally total = total_of(summary);
    Json json = new_document("summary");
    json["engine"] = summary.engine.name;
    json.update(counts_json(total));
    json["skipped"] = skipped_json(summary, total);
    json["bugs"] = bugs_json(summary.bugs);
    if (!summary.accepted.empty()) json["accepted"] = summary.accepted;
    add_families(json, summary);
    add_hidden_findings(json["findings"], summary);
    json["regressions"] = Json::array();
    for (const Replayed& scene : summary.regressions) {
        json["regressions"].push_back({{"file", scene.file}, {"findings", findings_json(scene.findings)}});
    }
    if (summary.baseline) json["baseline"] = baseline_use_json(summary, total);
    json["settings"] = summary.settings;
    json["timeout"] = summary.engine.timeout;
    json["seeds"] = range_json(summary.seeds);
    json["played"] = range_json(summary.played);
    if (summary.shard.count > 1) {
        json["shard"] = {{"index", summary.shard.index}, {"count", summary.shard.count}};
        json["buckets"] = buckets_json(summary.buckets);
    }
    json["ending"] = ending_names[std::size_t(summary.ending)];
    json["timing"] = {{"seconds", summary.seconds}};
    return json_text(json);
}

}  // namespace carom
