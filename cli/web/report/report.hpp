#pragma once

#include <carom/props/search/batch/summary.hpp>

#include <span>

namespace carom::web {

inline constexpr const char* report_file = "report.html";

/// The contents of report.html. Each failing scene is played once more, to film it. A summary that was merged
/// from the folders `shards` takes its films from their reports instead: a command or a plugin that a results
/// file names is never run.
std::string report_page(const Summary& summary, std::span<const std::filesystem::path> shards = {});

}  // namespace carom::web
