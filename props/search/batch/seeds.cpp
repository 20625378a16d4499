#include <carom/props/files/parse.hpp>
#include <carom/props/model/errors.hpp>
#include <carom/props/search/batch/seeds.hpp>

#include <fmt/format.h>

namespace carom {

SeedRange parse_seeds(std::string_view text) {
    const std::size_t dots = text.find("..");
    if (dots == std::string_view::npos) {
        throw InputError(
            fmt::format("expected a range such as 1..1000, or 7..7 for one seed; found \"{}\"", text));
    }
    const std::uint64_t first = parse_whole(text.substr(0, dots), 0, max_seed);
    const std::string_view end = text.substr(dots + 2);
    const std::uint64_t last = end.empty() ? max_seed : parse_whole(end, 0, max_seed);
    if (last < first) throw InputError(fmt::format("{} runs backwards; put the lower seed first", text));
    return {first, last};
}

Shard parse_shard(std::string_view text) {
    constexpr std::uint64_t max_shards = 1'000'000;
    const std::size_t slash = text.find('/');
    if (slash == std::string_view::npos) {
        throw InputError(fmt::format("expected I/N, such as 2/8; found \"{}\"", text));
    }
    const std::uint64_t count = parse_whole(text.substr(slash + 1), 1, max_shards);
    return {parse_whole(text.substr(0, slash), 1, count), count};
}

}  // namespace carom
