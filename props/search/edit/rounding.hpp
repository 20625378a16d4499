#pragma once

#include <fmt/format.h>

#include <charconv>

namespace carom {

/// The nearest number with that many significant decimal digits.
inline double rounded(double value, int digits) {
    const std::string text = fmt::format("{:.{}g}", value, digits);
    std::from_chars(text.data(), text.data() + text.size(), value);
    return value;
}

}  // namespace carom
