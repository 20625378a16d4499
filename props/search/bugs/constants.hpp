#pragma once

#include <carom/props/search/bugs/bug.hpp>
#include <carom/props/search/bugs/recording.hpp>

namespace carom {

/// Looks for a constant of the scene that makes all these motions lawful when it is given another value, and
/// sets the `cures` of the diagnosis and its `measured`. The first motion is that of its finding; the others
/// are of scenes with the same constants. `is_mixed` says that other faults couldn't be taken out of the
/// scene, so that it may have to do to keep the finding's own property.
void measure(std::span<const Recording> motions, bool is_mixed, Diagnosis& diagnosis);

}  // namespace carom
