#include <carom/props/search/batch/tally.hpp>

#include <xxhash.h>

namespace carom {
namespace {

void add_up(PerProperty<std::uint64_t>& sums, const PerProperty<std::uint64_t>& more) {
    for (std::size_t i = 0; i < sums.values.size(); ++i) sums.values[i] += more.values[i];
}

void keep_largest(PerProperty<double>& largest, const PerProperty<double>& more) {
    for (std::size_t i = 0; i < more.values.size(); ++i) {
        largest.values[i] = std::max(largest.values[i], more.values[i]);
    }
}

void add_up(Failure& failure, const Failure& more) {
    const std::uint64_t count = failure.count + more.count;
    if (failure.count == 0 || more.seed < failure.seed) failure = more;
    failure.count = count;
}

void add_up(Comparison& sum, const Comparison& more) {
    sum.tables += more.tables;
    if (more.moved.count > 0 && (sum.moved.count == 0 || more.moved.first < sum.moved.first)) {
        sum.moved_scene = more.moved_scene;
    }
    sum.moved.add(more.moved);
    add_up(sum.known, more.known);
    for (const auto& [property, tables] : more.gone) sum.gone[property].add(tables);
}

}  // namespace

void SomeTables::add(std::uint64_t seed) {
    ++count;
    if (first.size() < seeds_kept) first.push_back(seed);
}

void SomeTables::add(const SomeTables& more) {
    count += more.count;
    first.insert(first.end(), more.first.begin(), more.first.end());
    std::ranges::sort(first);
    first.resize(std::min(first.size(), seeds_kept));
}

void Tally::count(const Outcome& outcome, std::uint64_t table_digest) {
    ++tables;
    shots += outcome.shots;
    failed += outcome.findings.empty() ? 0 : 1;
    digest += table_digest;
    add_up(checked, outcome.checked);
    keep_largest(strain, outcome.strain);
    contacts.add(outcome.contacts);
}

void Tally::add_failure(std::uint64_t seed, const Finding& finding) {
    Failure& failure = failures[finding.property];
    if (failure.count == 0) failure = {.seed = seed, .finding = finding};
    ++failure.count;
}

void Tally::add(const Tally& more) {
    tables += more.tables;
    shots += more.shots;
    failed += more.failed;
    digest += more.digest;
    add_up(checked, more.checked);
    keep_largest(strain, more.strain);
    contacts.add(more.contacts);
    for (const auto& [property, failure] : more.failures) add_up(failures[property], failure);
    add_up(baseline, more.baseline);
}

std::uint64_t hash_of(std::string_view text) { return XXH3_64bits(text.data(), text.size()); }

}  // namespace carom
