#pragma once

#include <carom/cli/options/command.hpp>

#include <filesystem>
#include <map>

namespace carom {

inline constexpr const char* default_config_file = "carom.toml";

/// An option's values as they would be typed, and where they came from.
struct GivenValues {
    std::string place;
    std::vector<std::string> values;
};

struct Config {
    std::filesystem::path file;
    std::map<std::string, GivenValues> settings;  ///< By key.
};

/// The option's long name without its dashes; empty if it has none.
std::string config_key(const Option& option);

/// The settings for `chosen`: those at the top of the file, and over them those in its own section.
/// Throws `InputError` for a key that no command would take, in any section.
Config read_config(const std::filesystem::path& file, const std::vector<Command>& commands,
                   const Command& chosen);

}  // namespace carom
