#pragma once

#include <carom/cli/web/film/replay.hpp>
#include <carom/props/model/errors.hpp>

#include <filesystem>

// The pages of `carom show` and `carom play`.
namespace carom::web {

inline constexpr std::size_t max_page_bytes = 19'000'000;

/// The player. It crops the films further if the page would pass `max_page_bytes`, and throws `InputError` if
/// that doesn't help. `command` replays the scene in a terminal.
std::string replay_page(Replay& replay, const std::string& command);

/// The playable table. Without a seed, each visit draws its own.
std::string table_page(std::optional<std::uint64_t> seed);

/// Where a page goes: the path given, which must end in .html or in `other_ending`, or else STEM.html here.
inline std::filesystem::path page_path(const std::filesystem::path& given, const std::string& stem,
                                       const std::string& other_ending) {
    if (given.empty()) return stem + ".html";
    if (given.extension() == ".html" || given.extension() == other_ending) return given;
    throw InputError("--output: " + given.string() + " must end in .html or " + other_ending);
}

}  // namespace carom::web
