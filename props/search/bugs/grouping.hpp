#pragma once

#include <carom/props/search/bugs/buckets.hpp>

#include <functional>

namespace carom {

using Diagnose = std::function<Diagnosis(const Bucket&)>;

/// The bugs behind the buckets, with what to fix first at the front. It calls `diagnose` only for a bucket
/// that has no diagnosis yet, and that none so far explains. The result depends on nothing else.
std::vector<Bug> find_bugs(Buckets& buckets, const Diagnose& diagnose);

/// Null if there is none.
const Bug* bug_with(std::span<const Bug> bugs, const Signature& signature);

/// Marks the bugs that the user takes for the game's design.
void accept(std::span<Bug> bugs, std::span<const std::string> ids);

}  // namespace carom
