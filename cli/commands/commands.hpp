#pragma once

#include <carom/cli/options/command.hpp>

namespace carom {

Command run_command();
Command replay_command();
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
    std::vector<Command> commands;
    commands.push_back(run_command());
    commands.push_back(replay_command());
    commands.push_back(gen_command());
    commands.push_back(list_command());
    commands.push_back(shrink_command());
    commands.push_back(props_command());
    commands.push_back(fuzz_command());
    commands.push_back(limits_command());
    commands.push_back(init_command());
    commands.push_back(merge_command());
    commands.push_back(show_command());
    commands.push_back(play_command());
    return commands;
}

}  // namespace carom
