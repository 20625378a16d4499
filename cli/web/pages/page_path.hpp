#pragma once

#include <carom/props/model/errors.hpp>

#include <filesystem>
#include <string>

namespace carom::web {

/// Where a page goes: the path given, which must end in .html or in `other_ending`, or else STEM.html here.
inline std::filesystem::path page_path(const std::filesystem::path& given, const std::string& stem,
                                       const std::string& other_ending) {
    if (given.empty()) return stem + ".html";
    if (given.extension() == ".html" || given.extension() == other_ending) return given;
    throw InputError("--output: " + given.string() + " must end in .html or " + other_ending);
}

}  // namespace carom::web
