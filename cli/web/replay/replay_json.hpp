#pragma once

#include <carom/cli/web/film/replay.hpp>

#include <nlohmann/json_fwd.hpp>

namespace carom::web {

/// The `Replay` of data.d.ts. Its charts have about `samples` points.
nlohmann::json replay_json(const Replay& replay, int samples);

}  // namespace carom::web
