#include <carom/props/files/scene_file.hpp>
#include <carom/props/files/text.hpp>
#include <carom/props/search/batch/settings.hpp>
#include <carom/props/search/batch/tally.hpp>
#include <carom/props/search/workers/engine_spec.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace carom {

Settings settings_of(const std::string& engine, const Brief& brief, Skips skip, bool once) {
    const Declaration& declared = brief.engine;
    const auto fingerprint = [](const Scene& table) { return digest_text(hash_of(scene_line(table))); };
    // A command may hold a secret, and changes with every path and build.
    Settings settings{is_users(engine) ? Settings::value_type{"name", declared.name}
                                       : Settings::value_type{"engine", engine},
                      {"max_speed", fmt::to_string(declared.max_speed)},
                      {"tolerance.overlap", fmt::to_string(declared.tolerance.overlap)},
                      {"tolerance.precision", fmt::to_string(declared.tolerance.precision)},
                      {"tolerance.bounce_threshold", fmt::to_string(declared.tolerance.bounce_threshold)}};
    if (!declared.supports.empty()) {
        settings["supports"] = fmt::to_string(fmt::join(names_of(declared.supports), ","));
    }
    settings.merge(quirks_of(declared));
    if (declared.step) settings["step"] = fmt::to_string(*declared.step);
    if (declared.max_balls) settings["max_balls"] = fmt::to_string(*declared.max_balls);
    if (declared.table) settings["built-in table"] = fingerprint(*declared.table);
    if (brief.table) settings["table"] = fingerprint(*brief.table);
    if (!skip.empty()) settings["skip"] = to_text(skip);
    if (once) settings["once"] = "true";
    return settings;
}

std::string differences(const Settings& a, std::string_view there, const Settings& b, std::string_view here) {
    const auto value = [](const Settings& settings, const std::string& name) {
        return settings.contains(name) ? fmt::format("\"{}\"", settings.at(name)) : "not set";
    };
    Settings either = a;
    either.insert(b.begin(), b.end());
    std::vector<std::string> found;
    for (const auto& [name, any] : either) {
        if (value(a, name) == value(b, name)) continue;
        found.push_back(
            fmt::format("{} is {} {} and {} {}", name, value(a, name), there, value(b, name), here));
    }
    return fmt::to_string(fmt::join(found, "; "));
}

std::string to_text(const Skips& names) { return fmt::to_string(fmt::join(names_of(names), ",")); }

}  // namespace carom
