#pragma once

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace carom {

/// When a worker is killed, its engine's command takes a moment longer to end. While this lives such orphans
/// become this process's children, and it waits for them, so that none is there once carom has exited.
struct OrphanWatch {
    OrphanWatch() { prctl(PR_SET_CHILD_SUBREAPER, 1); }
    OrphanWatch(const OrphanWatch&) = delete;
    OrphanWatch& operator=(const OrphanWatch&) = delete;

    ~OrphanWatch() {
        // A plugin may have started something that never ends.
        for (int milliseconds = 0; milliseconds < 2000;) {
            const pid_t ended = waitpid(-1, nullptr, WNOHANG);
            if (ended < 0) return;
            if (ended > 0) continue;
            usleep(1000);
            ++milliseconds;
        }
    }
};

}  // namespace carom
