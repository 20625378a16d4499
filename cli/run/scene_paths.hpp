#pragma once

#include <filesystem>
#include <vector>

namespace carom {

/// The path itself or, for a folder, the .json files in and below it in alphabetical order, without hidden
/// files, summaries and baselines. Links are followed. Throws `InputError` if a folder can't be read, or has
/// none.
std::vector<std::filesystem::path> scene_files_at(const std::filesystem::path& path);

}  // namespace carom
