#pragma once

#include <carom/props/errors.hpp>
#include <carom/props/files/disk.hpp>

namespace carom::web {

/// Where a page goes: the path given, which must end in .html or in `other_ending`, or else STEM.html here.
/// Throws `InputError` rather than replace a stranger's file that the user didn't name.
inline std::filesystem::path output_path(const std::filesystem::path& given, const std::string& stem,
                                         const std::string& other_ending) {
    if (given.empty()) {
        const std::string name = stem + ".html";
        if (!std::filesystem::exists(name) || made_by_carom(name)) return name;
        throw InputError(name + ": exists, and carom didn't make it; name the page with -o");
    }
    if (given.extension() == ".html" || given.extension() == other_ending) return given;
    throw InputError("--output: " + given.string() + " must end in .html or " + other_ending);
}

}  // namespace carom::web
