#pragma once

#include <carom/props/process/descriptor.hpp>

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace carom {

/// A forked process with pipes for its input, output and errors. Nothing that it starts outlives this object
/// or this process, even if that is killed.
class Child {
  public:
    /// A polite stop closes its input, and gives it a moment to exit.
    enum class Stop : std::uint8_t { polite, at_once };

    Child(const std::function<void()>& body, Stop how);
    ~Child() { stop(); }

    /// Queues text for its input.
    void send(std::string_view text);

    /// Writes and reads together, so that neither side can wait for ever on the other's full pipe. Returns as
    /// soon as anything happens, or after `seconds` or a tenth of one. The result is how long it waited, less
    /// any time for which this process was suspended.
    static double wait_for_any(std::span<Child* const> children, double seconds);
    double wait(double seconds) { return wait_for_any(std::array{this}, seconds); }

    /// Whether it is gone, and all that it wrote has been read.
    [[nodiscard]] bool has_ended() const { return ended_; }
    /// As a shell gives it: 128 and more for a signal.
    [[nodiscard]] int status() const { return status_.value_or(0); }
    /// Such as "exited with status 1".
    [[nodiscard]] std::string how_it_ended() const;

    /// Asks it to stop, without waiting.
    void hang_up();
    void stop();

    /// What it has written, for the owner to take away.
    std::string output;
    std::string errors;

  private:
    void write_some();

    OwnedDescriptor input_;
    OwnedDescriptor input_reader_;  ///< Held open, so that writing to a dead child raises no SIGPIPE.
    OwnedDescriptor output_;
    OwnedDescriptor errors_;
    OwnedDescriptor lifeline_;
    int reaper_ = 0;
    std::optional<int> status_;
    bool ended_ = false;
    std::string unsent_;
    std::size_t sent_ = 0;
};

/// For a child's body: runs a program in its place. The first word is the path.
[[noreturn]] void become(std::vector<std::string> words);

}  // namespace carom
