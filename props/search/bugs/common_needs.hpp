#pragma once

#include <carom/props/search/bugs/bug.hpp>

namespace carom {

/// The first of some like failures, with only the needs that all of them have. Its one scene may need more.
Diagnosis common_to(std::span<const Diagnosis* const> like);

}  // namespace carom
