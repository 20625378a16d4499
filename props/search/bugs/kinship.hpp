// Whether two failures have one cause, by what each was found to need.
#pragma once

#include <carom/props/search/bugs/buckets.hpp>

namespace carom {

inline Mechanism mechanism_of(const Signature& signature) {
    const Mechanism own = info_of(signature.breach).mechanism;
    return signature.site == Site::crowd ? std::max(own, Mechanism::crowd) : own;
}
inline Mechanism mechanism_of(const Diagnosis& diagnosis) {
    return mechanism_of(diagnosis.finding.signature);
}

/// Such a finding follows from almost any fault in the same circumstances.
inline bool is_symptom(Mechanism mechanism) { return mechanism >= Mechanism::crowd; }

/// The needs that two unrelated faults seldom have in common.
Traits telling_needs(const Diagnosis& diagnosis);

/// Whether a ball moves wrongly, and no contact can have to do with it.
bool is_free_flight(const Diagnosis& diagnosis);

/// Whether it takes more than a ball and one other thing.
bool needs_several(const Diagnosis& diagnosis);

/// Whether a bucket is not worth diagnosing, since all that `cause` needs was there.
bool accounts_for(const Diagnosis& cause, const Signature& signature, const Bucket& bucket);

/// Whether the same part of the engine goes wrong in both, for want of the same thing.
bool are_alike(const Diagnosis& a, const Diagnosis& b);

/// How the tables of one failure compare with those of another.
struct Company {
    double share = 1;      ///< Its number of them, over the other's.
    bool follows = false;  ///< In every one of them, something else failed first.
    double excess = 0;     ///< The most of any of its diagnoses.
};

/// Whether a fault in one part of the engine explains what was seen of another.
bool explains(const Diagnosis& cause, const Diagnosis& effect, Company company);

/// Whether `a` is the better of two to stand for a bug.
bool is_nearer_the_cause(const Diagnosis& a, const Diagnosis& b);

}  // namespace carom
