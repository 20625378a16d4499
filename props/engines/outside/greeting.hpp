#pragma once

#include <carom/props/engines/declaration.hpp>

namespace carom {

/// Reads an engine's first message, `{"carom": 1, "name": ...}`. Throws `RunError` with the place and the
/// mend.
Declaration read_greeting(std::string_view text);

/// One line, without its end.
std::string greeting_of(const Declaration& declaration);

}  // namespace carom
