#pragma once

#include <filesystem>

namespace carom {

/// How many cores this process can keep busy: those that it may run on, or fewer if a container gives it a
/// quota of processor time. `root` is where /proc and /sys are.
unsigned usable_cores(const std::filesystem::path& root = "/");

}  // namespace carom
