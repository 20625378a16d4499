#pragma once

#include <carom/core/scene/scene.hpp>

#include <string_view>

// A fuzzer's input is a raw scene (see `realise`). Parsing JSON would cost more than playing the scene, so
// the mutator writes a format byte, the lengths of the lists, and then the numbers as they lie in memory.
namespace carom {

/// Keeps the first 15 entries of each list, and no text, `home` or `expect`.
std::string encode_raw_scene(Scene raw);

/// Takes any bytes, and a scene file too, which is how seeds are written. What it can't read gives no balls.
Scene decode_raw_scene(std::string_view bytes);

}  // namespace carom
