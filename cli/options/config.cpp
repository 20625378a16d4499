#include <carom/cli/options/config.hpp>
#include <carom/props/files/disk.hpp>
#include <carom/props/files/text.hpp>
#include <carom/props/model/errors.hpp>

#include <fmt/format.h>
#include <toml++/toml.h>

#include <set>
#include <span>

namespace carom {
namespace {

constexpr std::size_t max_config_bytes = 1 << 20;

class ConfigReader {
  public:
    ConfigReader(const std::filesystem::path& file, const Command& chosen) : chosen_(chosen) {
        config_.file = file;
    }

    Config read(const std::vector<Command>& commands) && {
        const toml::table top = parse();
        for (const auto& [key, node] : top) {
            if (!node.is_table()) take(key.str(), node, commands);
        }
        for (const auto& [name, section] : top) {
            if (!section.is_table()) continue;
            const Command& command = command_named(name.str(), section, commands);
            for (const auto& [key, node] : *section.as_table()) take(key.str(), node, {&command, 1});
        }
        return std::move(config_);
    }

  private:
    [[nodiscard]] toml::table parse() const {
        try {
            return toml::parse(read_file(config_.file, max_config_bytes));
        } catch (const toml::parse_error& error) {
            throw InputError(fmt::format("{}: line {}: {}", config_.file.string(), error.source().begin.line,
                                         error.description()));
        }
    }

    [[nodiscard]] std::string place_of(std::string_view key, const toml::node& node) const {
        return fmt::format("{}: line {}: {}", config_.file.string(), node.source().begin.line, key);
    }

    const Command& command_named(std::string_view name, const toml::node& node,
                                 const std::vector<Command>& commands) {
        std::vector<std::string_view> names;
        for (const Command& command : commands) {
            if (command.name == name) return command;
            names.push_back(command.name);
        }
        throw InputError(
            fmt::format("{}: unknown section; {}", place_of(name, node), suggestion(name, names)));
    }

    /// `scope` is the commands that the key is meant for.
    void take(std::string_view key, const toml::node& node, std::span<const Command> scope) {
        const std::string place = place_of(key, node);
        std::set<std::string> keys;
        for (const Command& command : scope) {
            for (const Option& option : command.options) {
                const std::string own = config_key(option);
                if (own.empty()) continue;
                keys.insert(own);
                if (own == key && &command == &chosen_) {
                    config_.settings[own] = {place, values_of(option, node, place)};
                }
            }
        }
        if (keys.contains(std::string(key))) return;
        const std::vector<std::string_view> known(keys.begin(), keys.end());
        throw InputError(fmt::format("{}: unknown key; {}", place, suggestion(key, known)));
    }

    std::vector<std::string> values_of(const Option& option, const toml::node& node,
                                       const std::string& place) {
        if (!node.is_array()) return {text_of(option, node, place)};
        if (!option.repeats) throw InputError(place + ": expected one value, found a list");
        std::vector<std::string> values;
        for (const toml::node& element : *node.as_array()) values.push_back(text_of(option, element, place));
        return values;
    }

    [[nodiscard]] std::string text_of(const Option& option, const toml::node& node,
                                      const std::string& place) const {
        if (option.value.empty()) {
            if (!node.is_boolean()) throw InputError(place + ": expected true or false, without quotes");
            return node.ref<bool>() ? "true" : "false";
        }
        if (node.is_integer()) return std::to_string(node.ref<std::int64_t>());
        if (node.is_floating_point()) return fmt::format("{}", node.ref<double>());
        if (!node.is_string()) throw InputError(place + ": expected a number, or text in quotes");
        const auto& text = node.ref<std::string>();
        return option.is_path && !text.empty() ? (config_.file.parent_path() / text).string() : text;
    }

    const Command& chosen_;
    Config config_;
};

}  // namespace

std::string config_key(const Option& option) {
    const std::size_t dashes = option.names.find("--");
    // In a file, this would turn the gate off for good.
    if (dashes == std::string::npos || option.names == "--update-baseline") return "";
    return option.names.substr(dashes + 2, option.names.find(',', dashes) - dashes - 2);
}

Config read_config(const std::filesystem::path& file, const std::vector<Command>& commands,
                   const Command& chosen) {
    return ConfigReader(file, chosen).read(commands);
}

}  // namespace carom
