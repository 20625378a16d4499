#pragma once

#include <nlohmann/json.hpp>

// JSON for results and baselines. This header is slow to compile, so no other header includes it.
namespace carom {

using Json = nlohmann::ordered_json;

/// Indented, with a final newline. Bytes that are not UTF-8 are replaced.
inline std::string json_text(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

inline std::string json_line(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace carom
