#pragma once

#include <filesystem>
#include <vector>

namespace carom {

/// The path itself or, for a folder, the .json files in and below it in alphabetical order, without hidden
/// files, summaries and baselines. Throws `InputError` if a folder can't be read.
std::vector<std::filesystem::path> scene_files_at(const std::filesystem::path& path);

}  // namespace carom
