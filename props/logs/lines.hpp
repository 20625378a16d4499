#pragma once

#include <filesystem>
#include <functional>
#include <span>

namespace carom {

inline constexpr std::size_t longest_log_line = std::size_t{32} << 20;

/// Gets a line without its end, which it may write over; a zero follows it. Returns whether to go on.
using TakeLine = std::function<bool(std::span<char> line)>;

/// Hands over each line of a file, or of standard input for "-", as soon as it has come. UTF-16 becomes
/// UTF-8, and a line is cut off at `longest_log_line`. It ends early on an interrupt. Throws `InputError`.
void read_lines(const std::filesystem::path& path, const TakeLine& take);

void split_lines(std::string text, const TakeLine& take);

}  // namespace carom
