#pragma once

#include <carom/props/search/bugs/bug.hpp>
#include <carom/props/search/shrink/shrinker.hpp>

namespace carom {

/// Varies the subject's scene one thing at a time, and fills in what the failure needs and what it doesn't.
/// `at_first` are the traits that it had before it was shrunk.
void find_conditions(Shrinker& subject, Traits at_first, Diagnosis& diagnosis);

}  // namespace carom
