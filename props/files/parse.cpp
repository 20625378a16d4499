#include <carom/props/files/parse.hpp>
#include <carom/props/files/text.hpp>
#include <carom/props/model/errors.hpp>
#include <carom/props/model/validity.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>

namespace carom {
namespace {

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

/// Removes a number from the start of `text`.
template <class Number>
std::optional<Number> take_number(std::string_view& text) {
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{}) return std::nullopt;
    text = trimmed(text.substr(end - text.data()));
    return number;
}

/// Removes a unit of time from the start of `text`, and returns its seconds.
std::optional<double> take_unit(std::string_view& text) {
    constexpr std::array<std::pair<std::string_view, double>, 7> units{
        {{"ms", 1e-3}, {"sec", 1}, {"s", 1}, {"min", 60}, {"m", 60}, {"h", 3600}, {"d", 86400}}};
    for (const auto& [name, seconds] : units) {
        if (!text.starts_with(name)) continue;
        text = trimmed(text.substr(name.size()));
        return seconds;
    }
    return std::nullopt;
}

}  // namespace

std::uint64_t parse_whole(std::string_view text, std::uint64_t least, std::uint64_t most) {
    std::string_view rest = trimmed(text);
    const auto number = take_number<std::uint64_t>(rest);
    if (number && rest.empty() && least <= *number && *number <= most) return *number;
    throw InputError(fmt::format("expected a whole number from {} to {}, found \"{}\"", least, most, text));
}

double parse_positive(std::string_view text) {
    std::string_view rest = trimmed(text);
    const double number = take_number<double>(rest).value_or(0);
    if (rest.empty() && 1 / max_magnitude <= number && number <= max_magnitude) return number;
    throw InputError(
        fmt::format("expected a number above 0 and at most {:g}, found \"{}\"", max_magnitude, text));
}

double parse_seconds(std::string_view text) {
    std::string_view rest = trimmed(text);
    double total = 0;
    do {
        const auto number = take_number<double>(rest);
        const auto unit = rest.empty() && total == 0 ? 1 : take_unit(rest);
        total += number && unit && *number >= 0 ? *number * *unit : infinity;
    } while (!rest.empty() && total < infinity);
    if (0 < total && total < 1e9) return total;
    throw InputError(fmt::format("expected a time such as 500ms, 30s, 10m or 1h30m, found \"{}\"", text));
}

void add_skips(std::string_view text, Skips& skips) {
    for (const std::string& word : parse_list(text)) {
        const std::string name = word.substr(0, word.find(':'));
        const std::string kind = word.substr(name.size());
        const auto property = property_named(name);
        if (!property) {
            throw InputError(
                fmt::format("unknown property \"{}\"; {}", name, suggestion(name, names_of(every_property))));
        }
        if (!kind.empty() && (!contact_properties.has(*property) || (kind != ":walls" && kind != ":balls"))) {
            throw InputError(
                fmt::format("\"{}\": only :walls or :balls may follow a name, and only one of {}", word,
                            fmt::join(names_of(contact_properties), ", ")));
        }
        (kind.empty() ? skips : kind == ":walls" ? skips.at_walls : skips.between_balls).add(*property);
    }
}

std::vector<std::string> parse_list(std::string_view text) {
    std::vector<std::string> words;
    while (!text.empty()) {
        const std::string_view word = text.substr(0, text.find(','));
        if (!trimmed(word).empty()) words.emplace_back(trimmed(word));
        text.remove_prefix(std::min(word.size() + 1, text.size()));
    }
    return words;
}

}  // namespace carom
