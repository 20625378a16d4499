#include <carom/cli/output/command_line.hpp>
#include <carom/props/files/text.hpp>
#include <carom/props/search/batch/settings.hpp>

#include <fmt/format.h>

namespace carom {

std::string engine_arguments(const EngineSpec& engine, Skips skip) {
    std::string words = " --engine " + shell_word(engine.name);
    if (engine.timeout != EngineSpec{}.timeout) words += fmt::format(" --timeout {}s", engine.timeout);
    if (!skip.empty()) words += " --skip " + to_text(skip);
    return words;
}

std::string command_line(std::string_view verb, const std::filesystem::path& scene, const EngineSpec& engine,
                         Skips skip) {
    return command_line(verb, scene, Properties{}) + engine_arguments(engine, skip);
}

std::string command_line(std::string_view verb, const std::filesystem::path& log, Skips skip) {
    const std::string file = (log.string().starts_with('-') ? "./" : "") + log.string();
    return fmt::format("carom {} {}{}", verb, shell_word(file),
                       skip.empty() ? "" : " --skip " + to_text(skip));
}

}  // namespace carom
