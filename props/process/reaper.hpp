#pragma once

#include <string>

namespace carom {

struct ReaperEnds {
    int input = -1;
    int output = -1;
    int errors = -1;
    int lifeline = -1;  ///< A socket whose other end carom holds.
};

/// The whole life of a freshly forked process that stands between carom and a shell command.
///
/// When the command ends, its wait status is sent down the lifeline. Then, or when the lifeline closes, all
/// of the command's descendants are killed. The kernel closes it however carom dies, so none is left behind.
[[noreturn]] void keep_command(const std::string& command, const ReaperEnds& ends);

}  // namespace carom
