#pragma once

#include <carom/fuzz/subject.hpp>

#include <atomic>

namespace carom {

/// The input that is being played, in memory that outlasts the fuzzing process.
struct CurrentInput {
    std::atomic<std::size_t> size{0};  ///< Zero between inputs.
    std::uint64_t count = 0;           ///< Of inputs so far.
    bool checked = false;              ///< Whether a check has applied to any of them.
    std::array<char, 4096> bytes{};
};

/// Forks, and returns only in the child, which is to do the fuzzing. The parent waits. If the child dies on
/// an input, be it by a finding, a sanitizer or a timeout, the parent saves that input as a shrunk scene
/// file.
CurrentInput& supervise(const FuzzFlags& flags);

}  // namespace carom
