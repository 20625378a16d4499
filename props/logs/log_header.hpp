#pragma once

#include <carom/props/logs/log_reader.hpp>

namespace carom {

/// Reads a line of the type "scene". Throws `InputError` with the cause.
LoggedScene read_log_header(const std::string& line);

}  // namespace carom
