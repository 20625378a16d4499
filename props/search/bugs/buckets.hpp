#pragma once

#include <carom/props/search/bugs/bug.hpp>

#include <map>

namespace carom {

/// The findings of one signature.
struct Bucket {
    std::uint64_t tables = 0;
    std::uint64_t opened = 0;   ///< Tables whose first finding it was.
    bool is_excused = true;     ///< See `Bug`.
    double slowest = infinity;  ///< The least `Finding::speed`.

    /// The example: the lowest seed, and the first family by name.
    std::uint64_t seed = ~std::uint64_t{0};
    std::string family;
    Finding finding;
    std::optional<Diagnosis> diagnosis;  ///< Once it has been needed.
};

/// Findings sorted by what is cheap to tell. Buckets add up to the same in any order.
using Buckets = std::map<Signature, Bucket>;

/// Sorts in the findings of one table. `excused` are the properties that it is known to fail.
void add_findings(Buckets& buckets, const Outcome& outcome, std::string_view family, std::uint64_t seed,
                  double max_speed, Properties excused = {});
void add_buckets(Buckets& buckets, const Buckets& more);

/// The bucket in which `add_findings` puts it. With no top speed, no ball is fast or slow.
Signature bucket_of(const Finding& finding, double max_speed);

/// Whatever has code of its own to move a ball. A wrong flight with one of these is always looked into.
inline Traits movers_in(const Signature& signature) {
    const bool is_flight =
        info_of(signature.breach).mechanism == Mechanism::flight && signature.site == Site::nothing;
    return is_flight ? signature.traits & Traits{Trait::spring, Trait::thrust, Trait::shot} : Traits{};
}

/// Whether `plain` is a like finding in only some of the circumstances of `other`, or in all. One odd table
/// away from any corner must not speak for all that are at one.
inline bool stands_for(const Signature& plain, const Signature& other) {
    const bool misses_corner = other.site == Site::wall && (other.traits - plain.traits).has(Trait::corner);
    return plain.is_like(other) && other.traits.has_all(plain.traits) &&
           movers_in(plain) == movers_in(other) && !misses_corner;
}

/// Those for which no other stands. More tables never turn another into one, so a shard that diagnoses all of
/// its own has done all that the whole run needs of it.
std::vector<Signature> plainest_of(const Buckets& buckets);

}  // namespace carom
