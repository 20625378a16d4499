#include <carom/props/files/text.hpp>
#include <carom/props/search/batch/bug_json.hpp>
#include <carom/props/search/batch/summary.hpp>

#include <fmt/ranges.h>

namespace carom {
namespace {

std::uint64_t seeds_played(const Summary& summary) {
    std::uint64_t most = 0;
    for (const auto& [name, family] : summary.families) most = std::max(most, family.tally.tables);
    return most;
}

/// More than twice as often as it did, and by more than chance explains.
bool has_grown(const Bug& bug, const KnownBug& known, std::uint64_t seeds) {
    const double expected = double(known.tables) * double(seeds) / double(known.seeds);
    return !bug.is_excused && double(bug.tables) > 2 * expected + 3 * std::sqrt(expected) + 2;
}

bool moves_as_recorded(const Summary& summary) {
    return summary.baseline && summary.baseline->motion && total_of(summary).baseline.moved.count == 0;
}

bool fails_only_in_known_ways(const Bug& bug, std::span<const KnownBug> known) {
    return std::ranges::all_of(as_known(bug, 1).kinds, [&](const std::string& kind) {
        return std::ranges::any_of(known, [&](const KnownBug& other) { return other.kinds.contains(kind); });
    });
}

Standing standing_of(const Bug& bug, const Summary& summary) {
    const BaselineUse& use = summary.baseline.value();
    if (!use.bugs) return bug.is_excused ? Standing::known : Standing::fresh;
    for (const KnownBug& known : *use.bugs) {
        if (known.id == bug.id) {
            return has_grown(bug, known, seeds_played(summary)) ? Standing::grown : Standing::known;
        }
    }
    // A few tables may show a bug by only one of its symptoms, and an engine that moves as it did has no new
    // one.
    const bool is_renamed =
        moves_as_recorded(summary) || (!covers_baseline(summary) && fails_only_in_known_ways(bug, *use.bugs));
    return bug.is_excused && is_renamed ? Standing::known : Standing::fresh;
}

}  // namespace

KnownBug as_known(const Bug& bug, std::uint64_t seeds) {
    KnownBug known{bug.id, bug.title, bug.tables, seeds};
    for (const Signature& signature : bug.signatures) {
        known.kinds.insert(to_text(Signature{signature.breach, signature.site}));
    }
    return known;
}

std::string scene_label(const Summary& summary, const Bug& bug) {
    const Property property = bug.diagnosis.finding.property;
    const auto& failures = summary.families.at(bug.family).tally.failures;
    const auto failure = failures.find(property);
    if (failure != failures.end() && is_shown_by(bug, bug.family, failure->second)) return "";
    const auto is_rival = [&](const Bug& other) {
        return other.id != bug.id && other.family == bug.family && other.seed == bug.seed &&
               other.diagnosis.finding.property == property;
    };
    const bool is_taken = failure != failures.end() && failure->second.seed == bug.seed;
    return is_taken || std::ranges::any_of(summary.bugs, is_rival) ? "-" + bug.id : "";
}

void sort_into_bugs(Summary& summary, const Diagnose& diagnose) {
    for (const Signature& signature :
         summary.shard.count > 1 ? plainest_of(summary.buckets) : std::vector<Signature>{}) {
        Bucket& bucket = summary.buckets.at(signature);
        bucket.diagnosis = diagnose(bucket);
    }
    summary.bugs = find_bugs(summary.buckets, diagnose);
    for (Bug& bug : summary.bugs) {
        if (summary.baseline) bug.standing = standing_of(bug, summary);
    }
    accept(summary.bugs, summary.accepted);
    for (auto& [name, family] : summary.families) {
        for (auto& [property, failure] : family.tally.failures) {
            if (const Bug* bug = bug_with(summary.bugs, failure.finding.signature)) {
                failure.bug = bug->id;
                failure.repeats = bug->diagnosis.repeats;
            }
        }
    }
}

void share_scenes(Summary& summary) {
    // `merge` may choose another scene for the bug, and then needs the table.
    if (summary.shard.count > 1) return;
    for (const Bug& bug : summary.bugs) {
        for (auto& [property, failure] : summary.families.at(bug.family).tally.failures) {
            if (!is_shown_by(bug, bug.family, failure)) continue;
            failure.finding = bug.diagnosis.finding;
            failure.scene = bug.file;
            failure.shrunk = bug.diagnosis.shrunk;
        }
    }
}

bool covers_baseline(const Summary& summary) {
    return summary.baseline && total_of(summary).baseline.tables == summary.baseline->tables;
}

std::vector<KnownBug> missing_bugs(const Summary& summary) {
    std::vector<KnownBug> missing =
        summary.baseline.value_or(BaselineUse{}).bugs.value_or(std::vector<KnownBug>{});
    std::erase_if(missing, [&](const KnownBug& known) {
        // A baseline that was recorded in parts may have one bug under two ids.
        const bool is_still_there =
            covers_baseline(summary) && moves_as_recorded(summary) && total_of(summary).baseline.gone.empty();
        return is_still_there || bug_called(summary, known.id) != nullptr;
    });
    return missing;
}

std::string standings_text(const Summary& summary) {
    const auto count = [&](Standing standing) {
        return std::count_if(summary.bugs.begin(), summary.bugs.end(),
                             [&](const Bug& bug) { return bug.standing == standing; });
    };
    std::vector<std::string> parts;
    if (summary.baseline && summary.baseline->bugs && covers_baseline(summary)) {
        parts.push_back(fmt::format("{} fixed", missing_bugs(summary).size()));
    }
    if (summary.baseline || count(Standing::known) > 0) {
        parts.push_back(fmt::format("{} known", count(Standing::known)));
    }
    if (count(Standing::grown) > 0) parts.push_back(fmt::format("{} grown", count(Standing::grown)));
    const auto fresh = std::uint64_t(count(Standing::fresh));
    parts.push_back(!parts.empty() ? fmt::format("{} new", fresh)
                    : fresh > 0    ? counted(fresh, "bug")
                                   : "no bug");
    if (count(Standing::accepted) > 0) parts.push_back(fmt::format("{} accepted", count(Standing::accepted)));
    const auto failing_scenes = std::count_if(summary.regressions.begin(), summary.regressions.end(),
                                              [](const Replayed& scene) { return !scene.findings.empty(); });
    if (failing_scenes > 0) parts.push_back(counted(failing_scenes, "failing kept scene"));
    return fmt::to_string(fmt::join(parts, ", "));
}

const Bug* bug_called(const Summary& summary, std::string_view id) {
    const auto found = std::ranges::find_if(summary.bugs, [&](const Bug& bug) { return bug.id == id; });
    return found == summary.bugs.end() ? nullptr : &*found;
}

}  // namespace carom
