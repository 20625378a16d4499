#pragma once

#include <carom/props/model/outcome.hpp>

#include <map>

namespace carom {

/// The tables of one family that failed one property.
struct Failure {
    std::uint64_t count = 0;
    std::uint64_t seed = 0;  ///< The lowest.
    Finding finding;         ///< On that table, or in its bug's scene.
    std::string scene;       ///< The file, once it is saved.
    bool repeats = true;     ///< False if the scene held when it was played again.
    std::string shrunk;      ///< A sentence on what shrinking did; empty if it did nothing.
    std::string bug;         ///< Its id, once the run is over.
};

/// Some tables, and the first few of their seeds.
struct SomeTables {
    static constexpr std::size_t seeds_kept = 5;

    std::uint64_t count = 0;
    std::vector<std::uint64_t> first;

    void add(std::uint64_t seed);
    void add(const SomeTables& more);
};

/// How one family's tables stand against a baseline.
struct Comparison {
    std::uint64_t tables = 0;             ///< Played by both runs.
    SomeTables moved;                     ///< They ended in another state.
    std::string moved_scene;              ///< The file of the first of those, once it is saved.
    PerProperty<std::uint64_t> known;     ///< Failures that the baseline excuses.
    std::map<Property, SomeTables> gone;  ///< Tables that failed then, and hold now.
};

/// What came of some tables of one family. Tallies add up to the same in any order.
struct Tally {
    std::uint64_t tables = 0;
    std::uint64_t shots = 0;
    std::uint64_t failed = 0;  ///< Tables with any finding, known or not.
    std::uint64_t digest = 0;  ///< The sum of the tables' digests.
    PerProperty<std::uint64_t> checked;
    PerProperty<double> strain;
    Contacts contacts;
    std::map<Property, Failure> failures;  ///< Those that no baseline excuses.
    Comparison baseline;

    /// Counts all of an outcome but which properties failed.
    void count(const Outcome& outcome, std::uint64_t table_digest);
    /// Seeds must come in rising order.
    void add_failure(std::uint64_t seed, const Finding& finding);
    void add(const Tally& more);
};

/// The same on every machine.
std::uint64_t hash_of(std::string_view text);

}  // namespace carom
