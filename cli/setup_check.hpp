#pragma once

#include <carom/cli/command.hpp>
#include <carom/props/search/engine_spec.hpp>

namespace carom {

Option no_setup_check_option(bool& target);

/// Throws `RunError` if an outside engine's units or geometry are not the scene's.
void require_sound_setup(const EngineSpec& spec);

}  // namespace carom
