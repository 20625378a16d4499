#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace carom {

/// `did you mean "radius"?` if one of `known` is close to `word`; otherwise `expected one of: ...`.
std::string suggestion(std::string_view word, std::span<const std::string_view> known);

bool is_utf8(std::string_view text);

/// Valid UTF-8 with no control character but newline and tab, so it is safe for a terminal and for XML.
/// Other bytes are written as `\x1b`.
std::string printable(std::string_view text);

/// One word for a POSIX shell, quoted only if it has to be.
std::string shell_word(std::string_view word);

/// 1234567 as "1,234,567".
std::string with_commas(std::uint64_t number);

/// "1 ball", "1,200 balls".
std::string counted(std::uint64_t number, std::string_view noun);

/// Sixteen hexadecimal digits.
std::string digest_text(std::uint64_t digest);

}  // namespace carom
