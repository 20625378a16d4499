#pragma once

#include <carom/cli/options/command.hpp>

namespace carom {

Command run_command();
Command replay_command();
Command check_command();
Command merge_command();
Command gen_command();
Command list_command();
Command shrink_command();
Command props_command();
Command fuzz_command();
Command limits_command();
Command init_command();
Command show_command();
Command play_command();

/// In the order of the help.
inline std::vector<Command> all_commands() {
    return {run_command(),    replay_command(), check_command(), gen_command(),    list_command(),
            shrink_command(), props_command(),  fuzz_command(),  limits_command(), init_command(),
            merge_command(),  show_command(),   play_command()};
}

}  // namespace carom
