#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace carom {

/// Memory that a process shares with its parent, and that outlasts its death.
struct Vitals {
    std::atomic<std::uint64_t> pulse{0};  ///< Changes while the process makes progress.
    std::atomic<std::uint64_t> place{0};  ///< What it is working on, in the job's own terms.
};

/// The child's end of a `Process`.
class Parent {
  public:
    Parent(int socket, Vitals& vitals) : socket_(socket), vitals_(vitals) {}

    /// Waits for the next message; nothing once the `Process` is being destroyed.
    [[nodiscard]] std::optional<std::string> receive() const;
    void send(std::string_view message) const;
    Vitals& vitals() { return vitals_; }

  private:
    int socket_;
    Vitals& vitals_;
};

/// A forked child that leads its own process group. The whole group is killed when this object or this
/// process ends, even by SIGKILL. What the child prints is kept as a log, and never reaches our output.
class Process {
  public:
    /// The child counts as hung after `patience` seconds of being waited for, with no pulse or message.
    Process(double patience, const std::function<void(Parent&)>& body);
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    /// A message to a dead child is dropped, and the next `receive` tells of the death.
    void send(std::string_view message) const;

    /// Waits for the next message; nothing once the body has returned. Throws `EngineFailure` if the child
    /// died or hung, `Interrupted`, and any `InputError` or `RunError` that the body threw.
    std::optional<std::string> receive();

    /// Waits up to `seconds` for one of `processes` to have news.
    static void wait_for_any(std::span<Process* const> processes, double seconds);

    /// Whether `receive` would return or throw at once.
    [[nodiscard]] bool has_news() const;

    void set_patience(double seconds) { patience_ = seconds; }
    [[nodiscard]] const Vitals& vitals() const { return *vitals_; }

  private:
    void take_log();
    void note_silence(double seconds);
    [[nodiscard]] std::optional<std::size_t> whole_frame() const;
    [[noreturn]] void fail();
    int end();

    int pid_ = 0;
    int socket_ = -1;
    int log_pipe_ = -1;
    int lifeline_ = -1;
    Vitals* vitals_ = nullptr;
    double patience_;
    double silence_ = 0;
    std::uint64_t last_pulse_ = 0;
    std::string inbox_;
    std::string log_;
    bool closed_ = false;
    bool returned_ = false;
};

/// For a newly forked child: makes it the leader of a process group that the kernel kills once the last
/// write end of the pipe closes. `lifeline` is the read end, which stays open across `exec`. Only the
/// parent may hold the write end, and it never writes.
void lead_group_until_closed(int lifeline);

}  // namespace carom
