#pragma once

#include <carom/props/search/batch/seeds.hpp>
#include <carom/props/search/batch/settings.hpp>
#include <carom/props/search/batch/tally.hpp>

#include <filesystem>
#include <set>

namespace carom {

inline constexpr std::uint64_t max_baseline_tables = 10'000'000;

/// What a baseline keeps of one table.
struct TableRecord {
    /// Few, to keep the file small: a changed table keeps its mark once in 262,144 times.
    static constexpr int mark_bits = 18;

    std::uint32_t mark = 0;  ///< The top bits of its digest.
    Properties failed;
    Properties applied;  ///< Only a count of these is stored.
    bool played = false;
};

TableRecord record_of(const Outcome& outcome, std::uint64_t table_digest);

struct FamilyBaseline {
    int version = 0;
    std::vector<TableRecord> tables;         ///< One for each of the baseline's seeds, played or not.
    std::map<Property, SomeTables> applied;  ///< The tables on which each check applied.

    void append(std::uint64_t seed, const TableRecord& record);
};

/// A bug of a recorded run, which failed `tables` tables in `seeds` seeds.
struct KnownBug {
    std::string id;
    std::string title;
    std::uint64_t tables = 0;
    std::uint64_t seeds = 1;
    std::set<std::string> kinds;  ///< Each way in which it failed, such as "sideways wall".
};

/// A recorded run.
struct Baseline {
    Settings settings;
    SeedRange seeds;
    bool motion = true;  ///< Whether the marks count.
    std::map<std::string, FamilyBaseline, std::less<>> families;

    std::optional<std::vector<KnownBug>> bugs;  ///< None if it holds tables that were never sorted into bugs.

    [[nodiscard]] std::uint64_t table_count() const;
    /// Null unless it has that family in the version that is dealt now.
    [[nodiscard]] const FamilyBaseline* current(const Family& family, const Brief& brief) const;
    /// Null if that table wasn't recorded.
    [[nodiscard]] const TableRecord* find(const FamilyBaseline& family, std::uint64_t seed) const;
};

/// Throws `InputError`.
Baseline read_baseline(const std::filesystem::path& path);
std::string baseline_text(const Baseline& baseline);

/// Why a run can't be compared with the baseline; nothing if it can.
std::optional<std::string> why_incomparable(const Baseline& baseline, const Settings& settings,
                                            std::span<const Family* const> families, SeedRange seeds);

/// Adds one table to `comparison`, and returns the failures that the baseline has for that very table.
Properties compare(const Baseline& baseline, const FamilyBaseline& family, std::uint64_t seed,
                   const TableRecord& now, Comparison& comparison);

/// Why `merged` can't keep the tables that it should; nothing if it can. `fresh` needs no tables for this.
std::optional<std::string> why_unmergeable(const Baseline& old, const Baseline& fresh);

/// `fresh`, with the tables of `old` that it didn't play. Those of an outdated version of its families go.
Baseline merged(const Baseline& old, const Baseline& fresh);

/// The checks that are certain to have applied on some of these seeds when the baseline was recorded.
Properties checks_applied(const Baseline& baseline, const FamilyBaseline& family, SeedRange seeds);

}  // namespace carom
