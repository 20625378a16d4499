#include <carom/cli/run/scene_paths.hpp>

#include <carom/cli/output/outputs.hpp>
#include <carom/props/model/errors.hpp>

#include <strings.h>

#include <algorithm>
#include <set>

namespace carom {
namespace {

namespace fs = std::filesystem;

/// `seen` keeps a link from leading round in a circle.
void add_files(const fs::path& folder, const char* ending, std::set<fs::path>& seen,
               std::vector<fs::path>& files) {
    if (!seen.insert(fs::canonical(folder)).second) return;
    for (const fs::path& path : std::set<fs::path>(fs::directory_iterator(folder), {})) {
        if (path.filename().string().starts_with('.')) continue;
        if (!fs::exists(path)) throw InputError(path.string() + ": the link leads nowhere");
        if (fs::is_directory(path)) {
            add_files(path, ending, seen, files);
        } else if (strcasecmp(path.extension().c_str(), ending) == 0 && !is_kind(path, FileKind::summary) &&
                   !is_kind(path, FileKind::baseline)) {
            files.push_back(path);
        }
    }
}

}  // namespace

std::vector<fs::path> files_at(const fs::path& path, const char* ending) {
    if (std::error_code error; !fs::is_directory(path, error)) return {path};
    std::set<fs::path> seen;
    std::vector<fs::path> files;
    try {
        add_files(path, ending, seen, files);
    } catch (const fs::filesystem_error& error) {
        throw InputError(error.path1().string() + ": " + error.code().message());
    }
    if (files.empty()) {
        throw InputError(path.string() + ": the folder holds no " +
                         (ending == std::string_view(".json") ? "scene file" : "log") + " (*" + ending + ")");
    }
    return files;
}

}  // namespace carom
