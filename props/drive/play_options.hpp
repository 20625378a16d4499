#pragma once

#include <carom/props/model/skips.hpp>
#include <carom/props/model/stream.hpp>

#include <atomic>

namespace carom {

struct PlayOptions {
    Skips skip;
    bool rerun = true;  ///< Whether to run the checks that play the scene again.
    /// Ends the scene once this property has failed, for a caller that wants to know nothing else.
    std::optional<Property> stop_at;
    Watcher* recorder = nullptr;  ///< Sees the scene's first playthrough.
    /// Ends the scene after about this many legs, for a search that would rather try another scene. While
    /// time stands still it goes on, so that a hang is still found.
    std::uint64_t most_legs = ~std::uint64_t{0};
    /// Counted up whenever the engine answers, so that another process can tell slow from hung.
    std::atomic<std::uint64_t>* pulse = nullptr;
};

}  // namespace carom
