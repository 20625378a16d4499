#pragma once

#include <span>
#include <string_view>

namespace carom {

struct StarterFile {
    std::string_view language;
    std::string_view name;
    std::string_view text;
};

/// The files of this folder, as `carom init` writes them. Each language's engine comes before its other
/// files.
std::span<const StarterFile> starter_files();

}  // namespace carom
