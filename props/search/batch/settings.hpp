#pragma once

#include <carom/props/families/family.hpp>
#include <carom/props/model/skips.hpp>

#include <map>

namespace carom {

/// All that a table's result depends on besides its family, its seed and the engine's code, by name.
/// A setting that has its usual value is left out, so that new settings don't spoil old baselines.
using Settings = std::map<std::string, std::string>;

Settings settings_of(const std::string& engine, const Brief& brief, Skips skip, bool once);

/// Each difference as `max_speed is 1050 THERE and 2000 HERE`; empty if there is none.
std::string differences(const Settings& a, std::string_view there, const Settings& b, std::string_view here);

/// "energy,impact".
std::string to_text(const Skips& names);

}  // namespace carom
