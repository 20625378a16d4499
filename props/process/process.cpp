#include <carom/props/model/errors.hpp>
#include <carom/props/process/interrupt.hpp>
#include <carom/props/process/process.hpp>

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <csignal>
#include <cstring>
#include <vector>

namespace carom {
namespace {

enum FrameKind : char {
    message_frame = 'm',
    returned_frame = 'r',
    input_error_frame = 'i',
    run_error_frame = 'e'
};

struct FrameHeader {
    std::uint64_t size = 0;
    std::uint64_t kind = 0;
};

constexpr std::size_t log_bytes_kept = 2000;
constexpr double longest_nap = 0.1;

// Where a child keeps its two descriptors, just above standard error.
constexpr int child_socket = 3;
constexpr int child_lifeline = 4;

void need(bool done) {
    if (!done) throw RunError("cannot start a worker process: " + std::generic_category().message(errno));
}

void send_bytes(int socket, const char* bytes, std::size_t size) {
    while (size > 0) {
        const ssize_t sent = ::send(socket, bytes, size, MSG_NOSIGNAL);
        if (sent < 0 && errno == EINTR && !interrupted()) continue;
        if (sent < 0) return;
        bytes += sent;
        size -= sent;
    }
}

void send_framed(int socket, char kind, std::string_view body) {
    const FrameHeader header{body.size(), std::uint64_t(kind)};
    std::string start(reinterpret_cast<const char*>(&header), sizeof header);
    start += body.substr(0, 1 << 16);  // A short message then wakes its reader once.
    send_bytes(socket, start.data(), start.size());
    body.remove_prefix(start.size() - sizeof header);
    send_bytes(socket, body.data(), body.size());
}

bool receive_bytes(int socket, void* target, std::size_t size) {
    for (std::size_t done = 0; done < size;) {
        const ssize_t count = read(socket, static_cast<char*>(target) + done, size - done);
        if (count == 0 || (count < 0 && errno != EINTR)) return false;
        done += std::max<ssize_t>(count, 0);
    }
    return true;
}

/// Appends what has arrived, without waiting. False once the other end has closed.
bool drain(int fd, std::string& text) {
    std::array<char, 1 << 16> block;
    const ssize_t count = read(fd, block.data(), block.size());
    if (count > 0) text.append(block.data(), count);
    return count > 0 || (count < 0 && (errno == EAGAIN || errno == EINTR));
}

/// Leaves the child with no input, its log as output, and none of its siblings' descriptors.
void isolate(int socket, int log, int lifeline) {
    std::array kept{open("/dev/null", O_RDONLY), log, log, socket, lifeline};
    for (int& fd : kept) fd = fcntl(fd, F_DUPFD, child_lifeline + 1);
    for (int i = 0; i < std::ssize(kept); ++i) dup2(kept[i], i);
    closefrom(child_lifeline + 1);
    fcntl(child_socket, F_SETFD, FD_CLOEXEC);
    lead_group_until_closed(child_lifeline);
    setvbuf(stdout, nullptr, _IONBF, 0);
    std::signal(SIGPIPE, SIG_IGN);
    // A scheduler may signal every process of a job. The parent decides, so that this is not seen as a crash.
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) std::signal(signal, [](int) {});
}

/// No exception may unwind into the frames that were copied from the parent.
[[noreturn]] void be_child(Vitals& vitals, const std::function<void(Parent&)>& body) noexcept {
    Parent parent(child_socket, vitals);
    try {
        body(parent);
        send_framed(child_socket, returned_frame, "");
    } catch (const InputError& error) {
        send_framed(child_socket, input_error_frame, error.what());
    } catch (const RunError& error) {
        send_framed(child_socket, run_error_frame, error.what());
    }
    _exit(0);
}

}  // namespace

void lead_group_until_closed(int lifeline) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    fcntl(lifeline, F_SETFD, 0);
    fcntl(lifeline, F_SETOWN, -getpid());
    fcntl(lifeline, F_SETSIG, SIGKILL);
    fcntl(lifeline, F_SETFL, O_ASYNC);
    pollfd closed_already{lifeline, POLLIN, 0};
    if (poll(&closed_already, 1, 0) > 0) _exit(1);
}

std::optional<std::string> Parent::receive() const {
    FrameHeader header;
    if (!receive_bytes(socket_, &header, sizeof header)) return std::nullopt;
    std::string message(header.size, '\0');
    if (!receive_bytes(socket_, message.data(), message.size())) return std::nullopt;
    return message;
}

void Parent::send(std::string_view message) const { send_framed(socket_, message_frame, message); }

Process::Process(double patience, const std::function<void(Parent&)>& body) : patience_(patience) {
    std::array<int, 2> sockets{};
    std::array<int, 2> log{};
    std::array<int, 2> lifeline{};
    need(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets.data()) == 0);
    need(pipe2(log.data(), O_CLOEXEC) == 0 && pipe2(lifeline.data(), O_CLOEXEC) == 0);
    void* shared = mmap(nullptr, sizeof(Vitals), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    need(shared != MAP_FAILED);
    vitals_ = new (shared) Vitals;

    std::fflush(nullptr);
    pid_ = fork();
    need(pid_ >= 0);
    if (pid_ == 0) {
        isolate(sockets[1], log[1], lifeline[0]);
        be_child(*vitals_, body);
    }
    setpgid(pid_, pid_);
    for (const int theirs : {sockets[1], log[1], lifeline[0]}) close(theirs);
    socket_ = sockets[0];
    log_pipe_ = log[0];
    lifeline_ = lifeline[1];
    fcntl(log_pipe_, F_SETFL, O_NONBLOCK);
}

Process::~Process() {
    end();
    for (const int fd : {socket_, log_pipe_, lifeline_}) close(fd);
    munmap(vitals_, sizeof(Vitals));
}

int Process::end() {
    int status = 0;
    if (pid_ == 0) return status;
    kill(-pid_, SIGKILL);
    while (waitpid(pid_, &status, 0) < 0 && errno == EINTR) {
    }
    pid_ = 0;
    return status;
}

void Process::send(std::string_view message) const { send_framed(socket_, message_frame, message); }

std::optional<std::size_t> Process::whole_frame() const {
    FrameHeader header;
    if (inbox_.size() < sizeof header) return std::nullopt;
    std::memcpy(&header, inbox_.data(), sizeof header);
    if (inbox_.size() - sizeof header < header.size) return std::nullopt;
    return header.size;
}

bool Process::has_news() const { return returned_ || closed_ || silence_ > patience_ || whole_frame(); }

void Process::take_log() {
    if (log_pipe_ >= 0 && !drain(log_pipe_, log_)) close(std::exchange(log_pipe_, -1));
    if (log_.size() > log_bytes_kept) log_.erase(0, log_.size() - log_bytes_kept);
}

void Process::note_silence(double seconds) {
    const std::uint64_t pulse = vitals_->pulse;
    silence_ = pulse == std::exchange(last_pulse_, pulse) ? silence_ + seconds : 0;
    // A child's own children may hold its socket open after it has died.
    siginfo_t death{};
    if (silence_ > longest_nap && waitid(P_PID, pid_, &death, WEXITED | WNOHANG | WNOWAIT) == 0) {
        if (death.si_pid != 0) kill(-pid_, SIGKILL);
    }
}

void Process::wait_for_any(std::span<Process* const> processes, double seconds) {
    std::vector<pollfd> fds;
    for (const Process* process : processes) {
        if (process->has_news()) seconds = 0;
        fds.push_back({process->socket_, POLLIN, 0});
        fds.push_back({process->log_pipe_, POLLIN, 0});
    }
    const double start = seconds_now();
    poll(fds.data(), fds.size(), int(std::ceil(1000 * std::clamp(seconds, 0.0, longest_nap))));
    // Time for which we were suspended is not the child's silence.
    const double waited = std::min(seconds_now() - start, 2 * longest_nap);
    for (std::size_t i = 0; i < processes.size(); ++i) {
        Process& process = *processes[i];
        if (fds[2 * i + 1].revents != 0) process.take_log();
        process.note_silence(waited);
        if (fds[2 * i].revents == 0) continue;
        process.silence_ = 0;
        if (!drain(process.socket_, process.inbox_)) process.closed_ = true;
    }
}

std::optional<std::string> Process::receive() {
    while (!has_news()) {
        if (interrupted()) throw Interrupted{};
        wait_for_any(std::array{this}, longest_nap);
    }
    if (returned_) return std::nullopt;
    const auto size = whole_frame();
    if (!size) fail();

    FrameHeader header;
    std::memcpy(&header, inbox_.data(), sizeof header);
    std::string body = std::exchange(inbox_, inbox_.substr(sizeof header + *size));
    body.erase(0, sizeof header).resize(*size);
    if (header.kind == message_frame) return body;
    returned_ = true;
    if (header.kind == input_error_frame) throw InputError(body);
    if (header.kind == run_error_frame) throw RunError(body);
    return std::nullopt;
}

void Process::fail() {
    const int status = end();
    take_log();
    if (interrupted()) throw Interrupted{};
    if (!closed_) {
        throw EngineFailure(Property::hang, fmt::format("The engine was silent for {:g} s.", patience_),
                            log_);
    }
    const std::string how = WIFSIGNALED(status) ? fmt::format("died of signal {} ({})", WTERMSIG(status),
                                                              strsignal(WTERMSIG(status)))
                                                : fmt::format("exited with status {}", WEXITSTATUS(status));
    throw EngineFailure(Property::crash, fmt::format("The engine {}.", how), log_);
}

}  // namespace carom
