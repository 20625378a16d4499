#pragma once

#include <array>
#include <functional>

namespace carom {

/// An exit status is this plus the signal, for a process that was killed.
inline constexpr int killed_by = 128;

/// Forks a process that dies with this one. Returns as `fork` does.
int fork_tied();

/// Waits for a process to end, and returns its exit status.
int wait_for(int process);

/// The whole life of a freshly forked process that stands between carom and a child. `ends` are the child's
/// input, output and errors, and a lifeline: a socket whose other end carom holds.
///
/// When the child ends, its exit status is sent down the lifeline. Then, or when the lifeline closes, all of
/// its descendants are killed. The kernel closes it however carom dies, so none is left behind.
[[noreturn]] void reap(const std::function<void()>& body, std::array<int, 4> ends,
                       bool stop_at_once) noexcept;

}  // namespace carom
