#include <carom/props/process/child.hpp>

#include <carom/props/model/errors.hpp>
#include <carom/props/process/interrupt.hpp>
#include <carom/props/process/reaper.hpp>

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <cmath>
#include <csignal>
#include <cstring>

namespace carom {
namespace {

/// Room for a whole reply, so that an engine seldom waits for carom in the middle of one.
constexpr int pipe_bytes = 1 << 18;
constexpr double longest_nap = 0.1;

void need(int result) {
    if (result < 0) throw RunError(fmt::format("cannot start a process: {}", std::strerror(errno)));
}

void open_pipe(OwnedDescriptor& reader, OwnedDescriptor& writer) {
    std::array<int, 2> ends{};
    need(pipe2(ends.data(), O_CLOEXEC));
    reader = OwnedDescriptor(ends[0]);
    writer = OwnedDescriptor(ends[1]);
}

/// Returns whether there was anything.
bool read_ready(const pollfd& polled, OwnedDescriptor& from, std::string& text) {
    if (polled.revents == 0) return false;
    std::array<char, 1 << 16> block;
    const ssize_t size = read(from.get(), block.data(), block.size());
    if (size == 0) from.close();
    if (size > 0) text.append(block.data(), size);
    return size > 0;
}

}  // namespace

Child::Child(const std::function<void()>& body, Stop how) {
    OwnedDescriptor its_output;
    OwnedDescriptor its_errors;
    open_pipe(input_reader_, input_);
    open_pipe(output_, its_output);
    open_pipe(errors_, its_errors);
    std::array<int, 2> line{};
    need(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, line.data()));
    lifeline_ = OwnedDescriptor(line[0]);
    const OwnedDescriptor its_lifeline(line[1]);
    fcntl(input_.get(), F_SETFL, O_NONBLOCK);
    fcntl(output_.get(), F_SETPIPE_SZ, pipe_bytes);

    std::fflush(nullptr);
    need(reaper_ = fork());
    if (reaper_ == 0) {
        reap(body, {input_reader_.get(), its_output.get(), its_errors.get(), line[1]}, how == Stop::at_once);
    }
}

void Child::hang_up() {
    input_.close();
    shutdown(lifeline_.get(), SHUT_WR);
}

void Child::stop() {
    hang_up();
    if (reaper_ > 0) wait_for(std::exchange(reaper_, 0));
}

void Child::send(std::string_view text) {
    unsent_ += text;
    write_some();
}

void Child::write_some() {
    if (unsent_.empty()) return;
    sent_ += std::max<ssize_t>(write(input_.get(), unsent_.data() + sent_, unsent_.size() - sent_), 0);
    if (sent_ < unsent_.size()) return;
    unsent_.clear();
    sent_ = 0;
}

double Child::wait_for_any(std::span<Child* const> children, double seconds) {
    std::vector<pollfd> polled;
    for (const Child* child : children) {
        if (child->status_) seconds = 0;
        polled.insert(polled.end(), {{child->output_.get(), POLLIN},
                                     {child->errors_.get(), POLLIN},
                                     {child->status_ ? -1 : child->lifeline_.get(), POLLIN},
                                     {child->unsent_.empty() ? -1 : child->input_.get(), POLLOUT}});
    }
    const double start = seconds_now();
    if (poll(polled.data(), polled.size(), int(std::ceil(1000 * std::clamp(seconds, 0.0, longest_nap)))) <
        0) {
        return 0;
    }
    const pollfd* events = polled.data();
    for (Child* child : children) {
        const bool wrote = read_ready(events[0], child->output_, child->output);
        child->ended_ = !read_ready(events[1], child->errors_, child->errors) && !wrote && child->status_;
        // It dies with its reaper, which then sends nothing.
        if (events[2].revents != 0) {
            recv(child->lifeline_.get(), &child->status_.emplace(killed_by + SIGKILL), sizeof(int),
                 MSG_WAITALL);
        }
        child->write_some();
        events += 4;
    }
    return std::min(seconds_now() - start, 2 * longest_nap);
}

std::string Child::how_it_ended() const {
    const int signal = status() - killed_by;
    if (signal > 0 && signal <= SIGSYS) {
        return fmt::format("died of signal {} ({})", signal, strsignal(signal));
    }
    return fmt::format("exited with status {}", status());
}

void become(std::vector<std::string> words) {
    for (int number = 1; number < NSIG; ++number) std::signal(number, SIG_DFL);
    std::vector<char*> pointers(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();
    execv(pointers[0], pointers.data());
    std::perror(pointers[0]);
    _exit(127);
}

}  // namespace carom
