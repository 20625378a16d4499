#pragma once

#include <carom/props/process/child.hpp>

#include <sys/mman.h>

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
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

/// Makes an object that forked processes see too.
template <class T>
std::shared_ptr<T> make_shared_with_children() {
    void* memory = mmap(nullptr, sizeof(T), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) throw std::bad_alloc();
    return {new (memory) T, [](T* object) { munmap(object, sizeof(T)); }};
}

/// The child's end of a `Process`.
class Parent {
  public:
    explicit Parent(Vitals& vitals) : vitals_(vitals) {}

    /// Waits for the next message; nothing once the `Process` is being destroyed.
    [[nodiscard]] std::optional<std::string> receive() const;
    void send(std::string_view message) const;
    Vitals& vitals() { return vitals_; }

  private:
    Vitals& vitals_;
};

/// A child that runs a function and trades messages with it. What it prints is kept as a log.
class Process {
  public:
    /// The child counts as hung after `patience` seconds of being waited for, with no pulse or message.
    Process(double patience, const std::function<void(Parent&)>& body);

    /// A message to a dead child is dropped, and the next `receive` tells of the death.
    void send(std::string_view message);
    void hang_up() { child_.hang_up(); }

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
    [[nodiscard]] std::optional<std::size_t> whole_message() const;
    [[noreturn]] void fail();

    std::shared_ptr<Vitals> vitals_;
    Child child_;
    double patience_;
    double silence_ = 0;
    std::uint64_t last_pulse_ = 0;
    bool returned_ = false;
};

}  // namespace carom
