#pragma once

#include <carom/props/process/descriptor.hpp>

#include <chrono>
#include <optional>
#include <string>
#include <vector>

namespace carom {

/// A running shell command and the pipes to it. Nothing that it starts outlives this object.
class ChildCommand {
  public:
    using Clock = std::chrono::steady_clock;

    /// What one `exchange` brought. The text lasts until the next.
    struct Heard {
        std::string_view output;
        std::string_view errors;
        bool ended = false;  ///< The command is gone, and all that it wrote has been read.
    };

    explicit ChildCommand(const std::string& command);
    ChildCommand(const ChildCommand&) = delete;
    ChildCommand& operator=(const ChildCommand&) = delete;
    ~ChildCommand();

    /// Queues text for the command's input.
    void send(std::string_view text) { unsent_ += text; }

    /// Writes and reads together, so that neither side can wait for ever on the other's full pipe.
    /// Returns as soon as anything happens, or after `patience`.
    Heard exchange(Clock::duration patience);

    /// Such as "exited with status 1", once it has ended.
    [[nodiscard]] std::string how_it_ended() const;

  private:
    void write_some();

    OwnedDescriptor input_;
    OwnedDescriptor input_reader_;  ///< Held open, so that writing to a dead command raises no SIGPIPE.
    OwnedDescriptor output_;
    OwnedDescriptor errors_;
    OwnedDescriptor lifeline_;
    pid_t reaper_ = -1;
    std::optional<int> status_;
    std::string unsent_;
    std::size_t sent_ = 0;
    std::vector<char> output_buffer_;
    std::vector<char> errors_buffer_;
};

}  // namespace carom
