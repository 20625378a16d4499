#pragma once

#include <carom/core/scene/scene.hpp>
#include <carom/props/model/breach.hpp>
#include <carom/props/model/skips.hpp>

namespace carom {

/// Every ball at one time, in seconds.
struct Snapshot {
    double time = 0;
    std::vector<BallState> balls;

    friend bool operator==(const Snapshot&, const Snapshot&) = default;
};

/// A moment that no lawful motion explains.
struct Finding {
    Property property = Property::finite;
    double time = 0;            ///< Seconds.
    std::vector<Index> balls;   ///< The guilty ones, if any can be named.
    std::optional<Index> wall;  ///< Boxes first, then bars.
    std::string message;        ///< Whole sentences.
    std::string log;            ///< The end of an outside engine's log.
    Signature signature = usual_signature(property);
    double excess = infinity;  ///< How many times its tolerance the error was, if the check has one.
    double speed = 0;          ///< Of the fastest guilty ball, just before.
    /// For two runs that should agree, if the first was recorded: the second, in the scene's own terms.
    std::vector<Snapshot> other_run;

    friend bool operator==(const Finding&, const Finding&) = default;
};

/// Contacts, each counted in every frame or event in which it acted.
struct Contacts {
    std::uint64_t seen = 0;
    std::uint64_t judged = 0;  ///< Those whose direction and rebound were both held to a law.

    void add(const Contacts& more) { *this = {seen + more.seen, judged + more.judged}; }
};

/// What came of playing one scene.
struct Outcome {
    std::vector<Finding> findings;  ///< The first for each property that failed, in the order found.
    /// The first of each other kind, so that a loud bug can't hide a quiet one of the same property.
    std::vector<Finding> others;
    PerProperty<std::uint64_t> checked;  ///< How often each check really applied.
    /// The largest share of its tolerance that each check saw used. Above 1 is a finding.
    PerProperty<double> strain;
    double time = 0;          ///< Seconds, at the end.
    std::uint64_t shots = 0;  ///< Shots played; starting velocities count as one.
    Collisions collisions;
    std::vector<BallState> balls;  ///< At the end. A sunk ball's numbers are zero.
    std::uint64_t digest = 0;      ///< Of `time` and `balls`.
    Contacts contacts;
};

/// A check that was skipped didn't apply.
inline void forget_counts(Outcome& outcome, Skips skip) {
    for (std::size_t i = 0; !skip.empty() && i < all_properties.size(); ++i) {
        if (!skip.has(Property(i))) continue;
        outcome.checked[Property(i)] = 0;
        outcome.strain[Property(i)] = 0;
    }
}

inline const Finding* find(const Outcome& outcome, Property property) {
    for (const Finding& finding : outcome.findings) {
        if (finding.property == property) return &finding;
    }
    return nullptr;
}

/// The first of all its findings that `wanted` takes, those that lead their property before the others.
template <class Wanted>
const Finding* find_any(const Outcome& outcome, const Wanted& wanted) {
    for (const auto* findings : {&outcome.findings, &outcome.others}) {
        const auto found = std::find_if(findings->begin(), findings->end(), wanted);
        if (found != findings->end()) return &*found;
    }
    return nullptr;
}

}  // namespace carom
