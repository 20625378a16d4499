#include <carom/cli/command_line.hpp>
#include <carom/props/files/text.hpp>

#include <fmt/format.h>

#include <utility>

namespace carom {

std::string engine_arguments(const EngineSpec& engine, Properties skip) {
    std::string words = " --engine " + shell_word(engine.name);
    if (engine.timeout != EngineSpec{}.timeout) words += fmt::format(" --timeout {}s", engine.timeout);
    std::string_view before = " --skip ";
    for (const PropertyInfo& info : all_properties) {
        if (skip.has(info.property)) words.append(std::exchange(before, ",")).append(info.name);
    }
    return words;
}

std::string command_line(std::string_view verb, const std::filesystem::path& scene, const EngineSpec& engine,
                         Properties skip) {
    const std::string file = (scene.string().starts_with('-') ? "./" : "") + scene.string();
    return fmt::format("carom {} {}{}", verb, shell_word(file), engine_arguments(engine, skip));
}

}  // namespace carom
