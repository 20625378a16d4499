#pragma once

#include <carom/props/files/json.hpp>
#include <carom/props/model/outcome.hpp>

namespace carom {

/// A finding as `run` and `replay` print it.
Json finding_json(const Finding& finding);
Json findings_json(const std::vector<Finding>& findings);

Finding stored_finding(const Json& json);

struct KnownBug;
Json known_bugs_json(const std::vector<KnownBug>& bugs);
/// From the key "bugs" of `holder`, if it has one.
std::optional<std::vector<KnownBug>> stored_known_bugs(const Json& holder);

/// Leaves out the zeros.
template <class T>
Json per_property_json(const PerProperty<T>& values) {
    Json json = Json::object();
    for (const PropertyInfo& info : all_properties) {
        const T value = values[info.property];
        if (value > 0) {
            json[info.name.data()] = std::min(value, std::numeric_limits<T>::max());  // Never infinite.
        }
    }
    return json;
}

}  // namespace carom
