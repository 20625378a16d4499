#pragma once

#include <carom/props/model/skips.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// Values as people type them. Each throws `InputError` with what it expected.
namespace carom {

std::uint64_t parse_whole(std::string_view text, std::uint64_t least, std::uint64_t most);
double parse_positive(std::string_view text);
double parse_seconds(std::string_view text);
/// Names with commas between them, each a property, PROPERTY:walls or PROPERTY:balls.
void add_skips(std::string_view text, Skips& skips);

/// The words between commas, without their spaces.
std::vector<std::string> parse_list(std::string_view text);

}  // namespace carom
