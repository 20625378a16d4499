#include <carom/props/process/reaper.hpp>

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <fstream>

namespace carom {
namespace {

constexpr int lifeline_number = 3;
constexpr int shell_not_found = 127;
/// For a command to see that its input has closed, and exit by itself.
constexpr int grace_milliseconds = 200;

/// Makes the ends descriptors 0 to 3, and closes the rest, which would hold carom's other pipes open.
void keep_only(const ReaperEnds& ends) {
    std::array numbers{ends.input, ends.output, ends.errors, ends.lifeline};
    for (int& number : numbers) number = fcntl(number, F_DUPFD, lifeline_number + 1);
    for (int i = 0; i <= lifeline_number; ++i) dup2(numbers[i], i);
    closefrom(lifeline_number + 1);
}

[[noreturn]] void become_shell(const std::string& command) {
    close(lifeline_number);
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (int number = 1; number < NSIG; ++number) std::signal(number, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    execl("/bin/sh", "sh", "-c", command.c_str(), nullptr);
    _exit(shell_not_found);
}

/// Returns once the shell has ended, or has had a moment to since the lifeline closed.
void watch_over(pid_t shell) {
    sigset_t child_ended;
    sigemptyset(&child_ended);
    sigaddset(&child_ended, SIGCHLD);
    std::array<pollfd, 2> watched{{{lifeline_number, POLLIN}, {signalfd(-1, &child_ended, 0), POLLIN}}};
    for (int patience = -1;;) {
        int status = 0;
        for (pid_t ended = 0; (ended = waitpid(-1, &status, WNOHANG)) > 0;) {
            if (ended != shell) continue;
            send(lifeline_number, &status, sizeof status, MSG_NOSIGNAL);
            return;
        }
        if (poll(watched.data(), watched.size(), patience) <= 0) return;
        if (watched[0].revents != 0) {
            watched[0] = {-1};
            patience = grace_milliseconds;
        }
        signalfd_siginfo heard{};
        if (watched[1].revents != 0 && read(watched[1].fd, &heard, sizeof heard) < 0) return;
    }
}

/// Orphans become the reaper's children, so this also reaches those that left the shell's process group.
void kill_descendants(pid_t shell) {
    kill(-shell, SIGKILL);
    for (bool found = true; found;) {
        found = false;
        std::ifstream children("/proc/thread-self/children");
        for (pid_t child = 0; children >> child;) {
            if (kill(child, SIGKILL) == 0 && waitpid(child, nullptr, 0) == child) found = true;
        }
    }
}

}  // namespace

void keep_command(const std::string& command, const ReaperEnds& ends) {
    // Ctrl-C, and whatever else is aimed at carom, must neither look like a crash nor cut the clean-up short.
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, nullptr);
    setsid();
    prctl(PR_SET_NAME, "engine-reaper");
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    std::signal(SIGCHLD, SIG_DFL);
    keep_only(ends);

    const pid_t shell = fork();
    if (shell == 0) become_shell(command);
    for (int number = 0; number < lifeline_number; ++number) close(number);
    if (shell > 0) {
        watch_over(shell);
        kill_descendants(shell);
    }
    _exit(0);
}

}  // namespace carom
