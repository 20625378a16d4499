#pragma once

#include <carom/props/families/family.hpp>

namespace carom {

/// The named families or, with none named, all that run by default; in alphabetical order. Throws
/// `InputError` if a named one doesn't suit the engine, or if none does.
std::vector<const Family*> choose_families(std::span<const Family* const> named, const Brief& brief);

}  // namespace carom
