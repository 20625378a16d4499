#pragma once

#include <carom/cli/web/film/replay_recorder.hpp>

#include <filesystem>

namespace carom::web {

/// Films a log's first scene with a finding, or else its first. Throws `InputError`.
Replay replay_of_log(const std::filesystem::path& log, const Take& take);

}  // namespace carom::web
