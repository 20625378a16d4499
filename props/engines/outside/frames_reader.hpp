#pragma once

#include <carom/core/scene/scene.hpp>

#include <string_view>

namespace carom {

/// Where a line stops being a right answer, and what should have stood there.
struct Misreading {
    std::size_t offset = 0;
    std::string expected;
};

/// Appends the states in the line `{"frames": [...]}`, which must hold `frames` frames of `balls` balls.
///
/// No JSON library will do: each language spells NaN and infinity its own way, and all must be read.
std::optional<Misreading> read_frames(std::string_view line, int frames, Index balls,
                                      std::vector<BallState>& states);

}  // namespace carom
