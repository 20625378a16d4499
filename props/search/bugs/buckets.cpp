#include <carom/props/search/bugs/buckets.hpp>

namespace carom {
namespace {

bool precedes(std::uint64_t seed, std::string_view family, const Bucket& bucket) {
    return std::pair(seed, family) < std::pair(bucket.seed, std::string_view(bucket.family));
}

}  // namespace

Signature bucket_of(const Finding& finding, double max_speed) {
    Signature signature = finding.signature;
    signature.traits.add_if(Trait::fast, finding.speed > least_fast * max_speed);
    signature.traits.add_if(
        Trait::slow, finding.speed > 0 && finding.speed < most_slow * max_speed && max_speed < infinity);
    return signature;
}

void add_findings(Buckets& buckets, const Outcome& outcome, std::string_view family, std::uint64_t seed,
                  double max_speed, Properties excused) {
    for (const auto* findings : {&outcome.findings, &outcome.others}) {
        for (const Finding& finding : *findings) {
            const auto is_like = [&](const Finding& other) {
                return other.signature.is_like(finding.signature);
            };
            Bucket& bucket = buckets[bucket_of(finding, max_speed)];
            bucket.tables += int(find_any(outcome, is_like) == &finding);
            bucket.opened += int(&finding == outcome.findings.data());
            bucket.is_excused = bucket.is_excused && excused.has(finding.property);
            bucket.slowest = std::min(bucket.slowest, finding.speed);
            if (!precedes(seed, family, bucket)) continue;
            bucket.seed = seed;
            bucket.family = family;
            bucket.finding = finding;
        }
    }
}

void add_buckets(Buckets& buckets, const Buckets& more) {
    for (const auto& [signature, added] : more) {
        Bucket& bucket = buckets[signature];
        const Bucket sum{bucket.tables + added.tables, bucket.opened + added.opened,
                         bucket.is_excused && added.is_excused, std::min(bucket.slowest, added.slowest)};
        if (precedes(added.seed, added.family, bucket)) bucket = added;
        bucket.tables = sum.tables;
        bucket.opened = sum.opened;
        bucket.is_excused = sum.is_excused;
        bucket.slowest = sum.slowest;
    }
}

std::vector<Signature> plainest_of(const Buckets& buckets) {
    // Fewer traits are a smaller number, so whatever stands for a signature comes before it.
    std::vector<Signature> plainest;
    for (const auto& entry : buckets) {
        const auto stands = [&](const Signature& plain) { return stands_for(plain, entry.first); };
        if (std::ranges::none_of(plainest, stands)) plainest.push_back(entry.first);
    }
    return plainest;
}

}  // namespace carom
