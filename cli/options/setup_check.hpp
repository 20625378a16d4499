#pragma once

#include <carom/cli/options/command.hpp>
#include <carom/props/search/workers/engine_spec.hpp>

namespace carom {

Option no_setup_check_option(bool& target);

/// Starts the engine once, for its declaration. With `check`, throws `RunError` if an outside engine's units
/// or geometry are not the scene's.
Declaration meet_engine(const EngineSpec& spec, bool check);

}  // namespace carom
