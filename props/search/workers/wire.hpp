#pragma once

#include <carom/props/engines/declaration.hpp>
#include <carom/props/model/outcome.hpp>

// Messages between two processes of the same program. They are never stored, so they have no version.
namespace carom {

/// `T` is `Outcome` or `Declaration`. `archive.hpp` does the same for other types.
template <class T>
std::string pack(const T& value);

template <class T>
T unpack(std::string_view message);

}  // namespace carom
