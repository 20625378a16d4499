#include <algorithm>
#include <carom/props/files/text.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <rapidjson/encodings.h>
#include <rapidjson/memorystream.h>

#include <numeric>
#include <utility>
#include <vector>

namespace carom {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::ranges::iota(row, 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 0; i < b.size(); ++i) {
            const bool same = std::tolower(static_cast<unsigned char>(letter)) == b[i];
            const std::size_t best = std::min({diagonal + (same ? 0 : 1), row[i] + 1, row[i + 1] + 1});
            diagonal = std::exchange(row[i + 1], best);
        }
    }
    return row.back();
}

constexpr bool is_harmless(unsigned code) {
    if (code < 0x20) return code == '\n' || code == '\t';
    return (code < 0x7f || code >= 0xa0) && code != 0xfffe && code != 0xffff;
}

}  // namespace

std::string suggestion(std::string_view word, std::span<const std::string_view> known) {
    word = word.substr(0, 64);
    std::string_view best;
    std::size_t least = 3;
    for (const std::string_view name : known) {
        const bool shortened = word.size() >= 3 && name.starts_with(word);
        const std::size_t distance = shortened ? 1 : edit_distance(word, name);
        if (distance < least && distance < word.size()) {
            best = name;
            least = distance;
        }
    }
    if (best.empty()) return fmt::format("expected one of: {}", fmt::join(known, ", "));
    return fmt::format("did you mean \"{}\"?", best);
}

bool is_utf8(std::string_view text) {
    rapidjson::MemoryStream stream(text.data(), text.size());
    for (unsigned code = 0; stream.Tell() < text.size();) {
        if (!rapidjson::UTF8<>::Decode(stream, &code)) return false;
    }
    return true;
}

std::string printable(std::string_view text) {
    std::string safe;
    while (!text.empty()) {
        rapidjson::MemoryStream stream(text.data(), text.size());
        unsigned code = 0;
        const bool keep = rapidjson::UTF8<>::Decode(stream, &code) && is_harmless(code);
        safe += keep ? text.substr(0, stream.Tell()) : fmt::format("\\x{:02x}", std::uint8_t(text[0]));
        text.remove_prefix(keep ? stream.Tell() : 1);
    }
    return safe;
}

std::string shell_word(std::string_view word) {
    const auto plain = [](unsigned char letter) {
        return std::isalnum(letter) != 0 || std::string_view("_-+=.,/:@%").contains(char(letter));
    };
    if (!word.empty() && std::ranges::all_of(word, plain)) return std::string(word);
    std::string text = "'";
    for (const char letter : word) text += letter == '\'' ? "'\\''" : std::string(1, letter);
    return text + "'";
}

std::string with_commas(std::uint64_t number) { return fmt::format("{}", fmt::group_digits(number)); }

std::string counted(std::uint64_t number, std::string_view noun) {
    return fmt::format("{} {}{}", with_commas(number), noun, number == 1 ? "" : "s");
}

std::string digest_text(std::uint64_t digest) { return fmt::format("{:016x}", digest); }

}  // namespace carom
