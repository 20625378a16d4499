#pragma once

#include <carom/props/process/process.hpp>

#include <filesystem>
#include <vector>

namespace carom {

/// A running libFuzzer program whose output is added to a file. Neither it nor its children outlive this
/// object.
class FuzzerProcess {
  public:
    FuzzerProcess(const std::filesystem::path& program, std::vector<std::string> arguments,
                  const std::string& engine, const std::filesystem::path& log);

    /// Waits for its exit status. Throws `Interrupted`.
    int wait() { return std::stoi(process_.receive().value()); }
    Process& process() { return process_; }

  private:
    Process process_;
};

/// From the last status line in a libFuzzer log, such as "#4096 pulse cov: 310 ft: 1200 ...".
struct FuzzerStatus {
    std::uint64_t inputs = 0;
    std::uint64_t features = 0;
};

FuzzerStatus last_status(std::string_view log);

}  // namespace carom
