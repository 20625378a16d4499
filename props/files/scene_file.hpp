#pragma once

#include <carom/core/scene/scene.hpp>

#include <filesystem>
#include <string_view>

namespace carom {

inline constexpr int scene_format = 1;
inline constexpr std::size_t max_scene_bytes = std::size_t{512} << 20;

/// Reads a valid scene, or throws `InputError` as "SOURCE: PLACE: CAUSE".
Scene parse_scene(std::string_view text, std::string_view source);
Scene read_scene_file(const std::filesystem::path& path);

/// For people: one ball or wall a line, no defaults, and a final newline. It reads back to the same bits.
std::string scene_text(const Scene& scene);

/// For engines: one line with no newline, every default filled in and every list present. `bounds` and
/// `home` appear if the scene has them; `name`, `note` and `expect` never do.
std::string scene_line(const Scene& scene);

/// Appends the shortest JSON number that reads back to the same bits, or `null` if it isn't finite.
void append_number(std::string& text, double number);

}  // namespace carom
