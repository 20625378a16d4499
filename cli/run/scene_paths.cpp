#include <carom/cli/run/scene_paths.hpp>
#include <carom/props/errors.hpp>
#include <carom/props/files/disk.hpp>

#include <strings.h>

#include <algorithm>

namespace carom {

std::vector<std::filesystem::path> scene_files_at(const std::filesystem::path& path) {
    std::error_code error;
    if (!is_directory(path, error)) return {path};
    std::vector<std::filesystem::path> files;
    for (std::filesystem::recursive_directory_iterator entry(path, error), end; !error && entry != end;
         entry.increment(error)) {
        const std::filesystem::path& file = entry->path();
        if (file.filename().string().starts_with('.')) {
            entry.disable_recursion_pending();
        } else if (strcasecmp(file.extension().c_str(), ".json") == 0 && !entry->is_directory() &&
                   !made_by_carom(file)) {
            files.push_back(file);
        }
    }
    if (error) throw InputError(path.string() + ": " + error.message());
    std::sort(files.begin(), files.end());
    return files;
}

}  // namespace carom
