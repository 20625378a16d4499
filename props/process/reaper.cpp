#include <carom/props/process/reaper.hpp>

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>

namespace carom {
namespace {

constexpr int lifeline = 3;

/// For a command to see that its input has closed, and exit by itself.
constexpr int grace_milliseconds = 200;

int exit_status(int raw) { return WIFEXITED(raw) ? WEXITSTATUS(raw) : killed_by + WTERMSIG(raw); }

/// Returns once the child has ended, or has had a moment to since the lifeline closed.
void watch_over(pid_t child, bool stop_at_once) {
    sigset_t child_ended;
    sigemptyset(&child_ended);
    sigaddset(&child_ended, SIGCHLD);
    std::array<pollfd, 2> watched{{{lifeline, POLLIN}, {signalfd(-1, &child_ended, 0), POLLIN}}};
    for (int patience = -1;;) {
        int raw = 0;
        for (pid_t ended = 0; (ended = waitpid(-1, &raw, WNOHANG)) != 0;) {
            if (ended < 0) return;
            // A child that was stopped may have left a command, which is due its own moment.
            if (ended != child || (stop_at_once && patience > 0)) continue;
            const int status = exit_status(raw);
            return void(send(lifeline, &status, sizeof status, MSG_NOSIGNAL));
        }
        if (poll(watched.data(), watched.size(), patience) <= 0) return;
        if (watched[0].revents != 0) {
            watched[0] = {-1};
            patience = (stop_at_once ? 2 : 1) * grace_milliseconds;
            if (stop_at_once) kill(-child, SIGKILL);
        }
        signalfd_siginfo heard{};
        if (watched[1].revents != 0 && read(watched[1].fd, &heard, sizeof heard) < 0) return;
    }
}

/// Orphans become the reaper's children, so this also reaches those that left the child's process group.
void kill_descendants(pid_t child) {
    kill(-child, SIGKILL);
    for (bool found = true; found;) {
        found = false;
        std::ifstream children("/proc/thread-self/children");
        for (pid_t next = 0; children >> next;) {
            if (kill(next, SIGKILL) == 0 && waitpid(next, nullptr, 0) == next) found = true;
        }
    }
}

}  // namespace

int fork_tied() {
    const pid_t child = fork();
    if (child == 0) prctl(PR_SET_PDEATHSIG, SIGKILL);
    return child;
}

int wait_for(int process) {
    int raw = 0;
    while (waitpid(process, &raw, 0) < 0 && errno == EINTR) {
    }
    return exit_status(raw);
}

void reap(const std::function<void()>& body, std::array<int, 4> ends, bool stop_at_once) noexcept {
    // Ctrl-C, and whatever else is aimed at carom, must neither look like a crash nor cut the clean-up short.
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, nullptr);
    setsid();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    std::signal(SIGCHLD, SIG_DFL);
    // Any other descriptor would hold one of carom's other pipes open.
    for (int& number : ends) number = fcntl(number, F_DUPFD, lifeline + 1);
    for (int i = 0; i <= lifeline; ++i) dup2(ends[i], i);
    closefrom(lifeline + 1);

    const pid_t child = fork_tied();
    setpgid(child, child);
    if (child == 0) {
        close(lifeline);
        sigprocmask(SIG_UNBLOCK, &all, nullptr);
        body();
    } else if (child > 0) {
        prctl(PR_SET_NAME, "carom-reaper");
        for (int number = 0; number < lifeline; ++number) close(number);
        watch_over(child, stop_at_once);
        kill_descendants(child);
    }
    _exit(0);
}

}  // namespace carom
