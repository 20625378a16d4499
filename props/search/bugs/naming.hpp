#pragma once

#include <carom/props/files/failure_text.hpp>
#include <carom/props/search/bugs/bug.hpp>

namespace carom {

/// The part of the engine that goes wrong, and what that takes: only what doesn't hang on the example.
std::string id_of(const Diagnosis& diagnosis);

std::string title_of(const Diagnosis& diagnosis);

/// All that it needs, in words.
std::vector<std::string> conditions_of(const Diagnosis& diagnosis);

/// The `place`th of some bugs, from 0. `whole` is what its tables are among, as in "3,800 tables". One that
/// fails nothing gets only a headline.
FailureText text_of(std::span<const Bug> bugs, std::size_t place, std::string_view whole,
                    std::string command);

}  // namespace carom
