#pragma once

#include <carom/props/process/child.hpp>

#include <deque>

namespace carom {

/// A command's output, sorted into protocol messages and its log, in bounded memory.
class Conversation {
  public:
    explicit Conversation(const std::string& command)
        : child_(std::bind_front(become, std::vector<std::string>{"/bin/sh", "-c", command}),
                 Child::Stop::polite) {}

    /// Text travels with the next `receive`, in one write.
    void send(std::string_view text) { unsent_ += text; }

    /// The next message, which should be no longer than `longest` bytes. Throws `EngineFailure` if the
    /// command ends, floods its output or sends none within `timeout` seconds.
    std::string receive(double timeout, std::size_t longest);

    /// A message that has come and has not been received.
    [[nodiscard]] const std::string* waiting() const {
        return messages_.empty() ? nullptr : &messages_.front();
    }

    void forget_log() { log_.clear(); }
    [[nodiscard]] std::string log_end() const;

  private:
    void sort_output(std::string_view text, std::size_t longest);
    void add_to_log(std::string_view text);

    Child child_;
    std::string unsent_;
    std::string line_;          ///< The unfinished line of output, unless it is known to be log.
    bool line_is_log_ = false;  ///< The rest of the line goes straight to the log.
    std::deque<std::string> messages_;
    std::string log_;
};

}  // namespace carom
