#pragma once

#include <carom/core/scene/scene.hpp>

namespace carom {

/// The yardstick: a `pool` shot as people write it, with steps of 1/240 s, all pairs, up to six passes and no
/// checks. Returns the number of steps.
int play_plain_loop(const Scene& pool);

}  // namespace carom
