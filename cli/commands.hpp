#pragma once

#include <carom/cli/command.hpp>

namespace carom {

Command run_command();
Command replay_command();
Command gen_command();
Command list_command();
Command merge_command();

/// In the order of the help.
inline std::vector<Command> all_commands() {
    return {
        run_command(), replay_command(), gen_command(), list_command(), merge_command(),
    };
}

}  // namespace carom
