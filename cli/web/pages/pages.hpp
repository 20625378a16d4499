#pragma once

#include <carom/cli/web/film/replay.hpp>

// The pages of `carom show` and `carom play`.
namespace carom::web {

inline constexpr std::size_t max_page_bytes = 19'000'000;

/// The player. It crops the films further if the page would pass `max_page_bytes`, and throws `InputError` if
/// that doesn't help. `command` replays the scene in a terminal.
std::string replay_page(Replay& replay, const std::string& command, Properties skipped);

/// The playable table. Without a seed, each visit draws its own.
std::string table_page(std::optional<std::uint64_t> seed);

}  // namespace carom::web
