#include <carom/props/search/batch/baseline.hpp>

#include <fmt/format.h>

namespace carom {

TableRecord record_of(const Outcome& outcome, std::uint64_t table_digest) {
    TableRecord record{std::uint32_t(table_digest >> (64 - TableRecord::mark_bits))};
    for (const Finding& finding : outcome.findings) record.failed.add(finding.property);
    for (const PropertyInfo& info : all_properties) {
        if (outcome.checked[info.property] > 0) record.applied.add(info.property);
    }
    return record;
}

void FamilyBaseline::append(std::uint64_t seed, const TableRecord& record) {
    tables.push_back(record);
    failed.bits |= record.failed.bits;
    for (const PropertyInfo& info : all_properties) {
        if (record.applied.has(info.property)) applied[info.property].add(seed);
    }
}

std::optional<std::string> why_incomparable(const Baseline& baseline, const Settings& settings,
                                            std::span<const Family* const> families, SeedRange seeds) {
    const std::string other = differences(baseline.settings, "there", settings, "here");
    if (!other.empty()) return "it was recorded with other settings: " + other;
    for (const Family* family : families) {
        const auto recorded = baseline.families.find(family->name);
        if (recorded == baseline.families.end()) {
            return fmt::format("it has no tables of the family {}", family->name);
        }
        if (recorded->second.version != family->version) {
            return fmt::format("it has version {} of the family {}, and this carom deals version {}",
                               recorded->second.version, family->name, family->version);
        }
    }
    if (common(baseline.seeds, seeds).size() > 0) return std::nullopt;
    return fmt::format("its seeds, {}, have none in common with this run's, {}", to_text(baseline.seeds),
                       to_text(seeds));
}

Properties compare(const Baseline& baseline, const FamilyBaseline& family, std::uint64_t seed,
                   const TableRecord& now, Comparison& comparison) {
    const TableRecord* then =
        baseline.seeds.has(seed) ? &family.tables[seed - baseline.seeds.first] : nullptr;
    const Properties excused = then ? then->failed : family.failed;
    comparison.tables += then ? 1 : 0;
    if (then && baseline.motion && then->mark != now.mark) comparison.moved.add(seed);
    if (excused.empty()) return excused;
    for (const PropertyInfo& info : all_properties) {
        if (!excused.has(info.property)) continue;
        if (now.failed.has(info.property)) {
            ++comparison.known[info.property];
        } else if (then) {
            comparison.gone[info.property].add(seed);
        }
    }
    return excused;
}

Properties checks_applied(const Baseline& baseline, const FamilyBaseline& family, SeedRange seeds) {
    const std::uint64_t left_out = baseline.seeds.size() - common(baseline.seeds, seeds).size();
    Properties checks;
    for (const auto& [property, tables] : family.applied) {
        if (tables.count > left_out || seeds.has(tables.first.front())) checks.add(property);
    }
    return checks;
}

}  // namespace carom
