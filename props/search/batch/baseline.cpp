#include <carom/props/search/batch/baseline.hpp>

#include <carom/props/search/workers/engine_spec.hpp>

#include <fmt/format.h>

namespace carom {
namespace {

/// The command or path of a user's engine is no part of what it does. A baseline that has one in place of the
/// engine's name is taken for any engine of a user's.
std::string settings_apart(const Baseline& baseline, Settings now) {
    const auto stored = baseline.settings.find("engine");
    if (stored != baseline.settings.end() && is_users(stored->second) && now.contains("name")) {
        now.erase("name");
        now.insert(*stored);
    }
    return differences(baseline.settings, "there", now, "here");
}

SeedRange spanning(SeedRange a, SeedRange b) {
    return {std::min(a.first, b.first), std::max(a.last, b.last)};
}

std::uint64_t played_among(const Baseline& baseline, const FamilyBaseline& family, SeedRange seeds) {
    std::uint64_t count = 0;
    seeds = common(baseline.seeds, seeds);
    for (std::uint64_t seed = seeds.first; seed <= seeds.last; ++seed) {
        count += int(baseline.find(family, seed) != nullptr);
    }
    return count;
}

/// Only counts are stored, so this adds the checks that are certain to have applied outside `replayed`.
void keep_applied(const Baseline& old, const FamilyBaseline& was, SeedRange replayed, FamilyBaseline& now) {
    const std::uint64_t replaced = played_among(old, was, replayed);
    for (const auto& [property, tables] : was.applied) {
        const std::uint64_t others = tables.count - std::min(tables.count, replaced);
        if (!replayed.has(tables.first.front())) {
            now.applied[property].add({std::max<std::uint64_t>(others, 1), tables.first});
        } else if (now.applied.contains(property)) {
            now.applied[property].count += others;
        }
    }
}

/// It isn't known on which tables a bug of the old one lay, so it is given the most that is likely.
std::optional<std::vector<KnownBug>> bugs_of(const Baseline& both, const Baseline& old,
                                             const Baseline& fresh) {
    if (!old.bugs || !fresh.bugs) return std::nullopt;
    const double kept = double(both.table_count() - fresh.table_count()) / double(old.table_count());
    std::vector<KnownBug> bugs = *old.bugs;
    for (const KnownBug& bug : *fresh.bugs) {
        const auto same = std::ranges::find(bugs, bug.id, &KnownBug::id);
        if (same == bugs.end()) {
            bugs.push_back(bug);
            continue;
        }
        same->tables = std::max(same->tables, std::uint64_t(kept * double(same->tables)) + bug.tables);
        same->kinds.insert_range(bug.kinds);
    }
    std::uint64_t seeds = both.seeds.size();
    for (const auto& [name, family] : both.families) {
        if (const std::uint64_t played = played_among(both, family, both.seeds); played > 0) {
            seeds = std::min(seeds, played);
        }
    }
    for (KnownBug& bug : bugs) bug.seeds = seeds;
    return bugs;
}

}  // namespace

TableRecord record_of(const Outcome& outcome, std::uint64_t table_digest) {
    TableRecord record{.mark = std::uint32_t(table_digest >> (64 - TableRecord::mark_bits)), .played = true};
    for (const Finding& finding : outcome.findings) record.failed.add(finding.property);
    for (const PropertyInfo& info : all_properties) {
        if (outcome.checked[info.property] > 0) record.applied.add(info.property);
    }
    return record;
}

void FamilyBaseline::append(std::uint64_t seed, const TableRecord& record) {
    tables.push_back(record);
    for (const PropertyInfo& info : all_properties) {
        if (record.applied.has(info.property)) applied[info.property].add(seed);
    }
}

std::uint64_t Baseline::table_count() const {
    std::uint64_t count = 0;
    for (const auto& [name, family] : families) count += played_among(*this, family, seeds);
    return count;
}

const FamilyBaseline* Baseline::current(const Family& family, const Brief& brief) const {
    const auto found = families.find(family.name);
    return found != families.end() && found->second.version == version_of(family, brief) ? &found->second
                                                                                         : nullptr;
}

const TableRecord* Baseline::find(const FamilyBaseline& family, std::uint64_t seed) const {
    return seeds.has(seed) && family.tables[seed - seeds.first].played ? &family.tables[seed - seeds.first]
                                                                       : nullptr;
}

std::optional<std::string> why_incomparable(const Baseline& baseline, const Settings& settings,
                                            std::span<const Family* const> families, SeedRange seeds) {
    const std::string other = settings_apart(baseline, settings);
    if (!other.empty()) return "it was recorded with other settings: " + other;
    for (const Family* family : families) {
        if (!baseline.families.contains(family->name)) {
            return fmt::format("it has no tables of the family {}", family->name);
        }
    }
    if (common(baseline.seeds, seeds).size() > 0) return std::nullopt;
    return fmt::format("its seeds, {}, have none in common with this run's, {}", to_text(baseline.seeds),
                       to_text(seeds));
}

Properties compare(const Baseline& baseline, const FamilyBaseline& family, std::uint64_t seed,
                   const TableRecord& now, Comparison& comparison) {
    const TableRecord* then = baseline.find(family, seed);
    if (then == nullptr) return {};
    ++comparison.tables;
    if (baseline.motion && then->mark != now.mark) comparison.moved.add(seed);
    if (then->failed.empty()) return {};
    for (const PropertyInfo& info : all_properties) {
        if (!then->failed.has(info.property)) continue;
        now.failed.has(info.property) ? void(++comparison.known[info.property])
                                      : comparison.gone[info.property].add(seed);
    }
    return then->failed;
}

std::optional<std::string> why_unmergeable(const Baseline& old, const Baseline& fresh) {
    std::size_t others = 0;
    for (const auto& [name, family] : old.families) others += int(!fresh.families.contains(name));
    if (others == 0 && common(old.seeds, fresh.seeds) == old.seeds) return std::nullopt;
    if (spanning(old.seeds, fresh.seeds).size() > max_baseline_tables / (others + fresh.families.size())) {
        return fmt::format("with its seeds, {}, it would span more than {} tables", to_text(old.seeds),
                           fmt::group_digits(max_baseline_tables));
    }
    if (old.motion != fresh.motion) return "only one of the two has --ignore-motion";
    const std::string other = settings_apart(old, fresh.settings);
    return other.empty() ? std::nullopt : std::optional("it was recorded with other settings: " + other);
}

Baseline merged(const Baseline& old, const Baseline& fresh) {
    Baseline both = fresh;
    both.seeds = spanning(old.seeds, fresh.seeds);
    for (const auto& [name, family] : old.families) both.families.emplace(name, family);
    for (auto& [name, family] : both.families) {
        family.tables.assign(both.seeds.size(), {});
        const auto take = [&both, &name, &family](const Baseline& from) {
            const auto found = from.families.find(name);
            if (found == from.families.end() || found->second.version != family.version) return false;
            for (std::uint64_t seed = from.seeds.first; seed <= from.seeds.last; ++seed) {
                if (const TableRecord* table = from.find(found->second, seed)) {
                    family.tables[seed - both.seeds.first] = *table;
                }
            }
            return true;
        };
        const bool kept = take(old);
        if (take(fresh) && kept) keep_applied(old, old.families.at(name), fresh.seeds, family);
    }
    if (both.table_count() > fresh.table_count()) both.bugs = bugs_of(both, old, fresh);
    return both;
}

Properties checks_applied(const Baseline& baseline, const FamilyBaseline& family, SeedRange seeds) {
    const std::uint64_t left_out =
        played_among(baseline, family, baseline.seeds) - played_among(baseline, family, seeds);
    Properties checks;
    for (const auto& [property, tables] : family.applied) {
        if (tables.count > left_out || seeds.has(tables.first.front())) checks.add(property);
    }
    return checks;
}

}  // namespace carom
