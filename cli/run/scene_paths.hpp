#pragma once

#include <filesystem>
#include <vector>

namespace carom {

/// The path itself or, for a folder, the files with that ending in and below it in alphabetical order,
/// without hidden files, summaries and baselines. Links are followed. Throws `InputError` if a folder can't
/// be read, or has none.
std::vector<std::filesystem::path> files_at(const std::filesystem::path& path, const char* ending);

}  // namespace carom
