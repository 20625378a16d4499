#include <carom/props/process/interrupt.hpp>

#include <unistd.h>

#include <atomic>
#include <chrono>
#include <csignal>

namespace carom {
namespace {

std::atomic<double> interrupted_at{0};

void on_interrupt(int /*signal*/) {
    // `timeout` and some terminals send one request twice, which must not cost the results.
    const double first = interrupted_at;
    if (first == 0) interrupted_at = seconds_now();
    if (first != 0 && seconds_now() - first > 1) _exit(130);
}

}  // namespace

void catch_interrupts() {
    struct sigaction action{};
    action.sa_handler = on_interrupt;
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
    if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) sigaction(SIGHUP, &action, nullptr);  // Honours nohup.
}

bool interrupted() { return interrupted_at != 0; }

double seconds_now() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace carom
