#pragma once

#include <carom/props/model/skips.hpp>
#include <carom/props/search/workers/engine_spec.hpp>

#include <filesystem>

namespace carom {

/// " --engine E", with `--timeout` and `--skip` if they are not the defaults, quoted for a shell.
std::string engine_arguments(const EngineSpec& engine, Skips skip);

/// `carom VERB FILE --engine E`, with any other option that the result depends on, quoted for a shell.
std::string command_line(std::string_view verb, const std::filesystem::path& scene, const EngineSpec& engine,
                         Skips skip = {});

/// The same for a log, which has no engine.
std::string command_line(std::string_view verb, const std::filesystem::path& log, Skips skip);

}  // namespace carom
