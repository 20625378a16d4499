#pragma once

#include <carom/props/files/disk.hpp>
#include <carom/props/search/workers/worker.hpp>

namespace carom {

/// Plays the scene in a worker of its own, and appends its motion to `file` as JSON Lines.
Outcome play_traced(const Scene& scene, const EngineSpec& engine, PlayOptions options, FileWriter& file);

/// Appends `[x, y]`.
void append_pair(std::string& text, Vec2 pair);

}  // namespace carom
