#include <carom/props/model/errors.hpp>
#include <carom/props/process/child.hpp>
#include <carom/props/process/reaper.hpp>

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <cstring>

namespace carom {
namespace {

/// Room for a whole reply, so that the engine seldom waits for carom in the middle of one.
constexpr int pipe_bytes = 1 << 18;
constexpr int shell_signal_base = 128;

void require_call(int result) {
    if (result < 0) throw RunError(fmt::format("Can't start the engine: {}.", std::strerror(errno)));
}

struct PipeEnds {
    OwnedDescriptor reader;
    OwnedDescriptor writer;
};

PipeEnds open_pipe() {
    std::array<int, 2> ends{};
    require_call(pipe2(ends.data(), O_CLOEXEC));
    return {OwnedDescriptor(ends[0]), OwnedDescriptor(ends[1])};
}

std::string_view read_ready(const pollfd& polled, OwnedDescriptor& from, std::vector<char>& buffer) {
    if (polled.revents == 0) return {};
    const ssize_t size = read(from.get(), buffer.data(), buffer.size());
    if (size == 0) from.close();
    return {buffer.data(), std::size_t(std::max<ssize_t>(size, 0))};
}

int poll_milliseconds(ChildCommand::Clock::duration patience) {
    const auto milliseconds = std::chrono::ceil<std::chrono::milliseconds>(patience).count();
    return int(std::clamp<std::int64_t>(milliseconds, 0, 1000));
}

}  // namespace

ChildCommand::ChildCommand(const std::string& command)
    : output_buffer_(pipe_bytes), errors_buffer_(pipe_bytes) {
    PipeEnds input = open_pipe();
    PipeEnds output = open_pipe();
    PipeEnds errors = open_pipe();
    std::array<int, 2> line{};
    require_call(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, line.data()));
    lifeline_ = OwnedDescriptor(line[0]);
    const OwnedDescriptor reapers_end(line[1]);
    fcntl(input.writer.get(), F_SETFL, O_NONBLOCK);
    fcntl(output.reader.get(), F_SETPIPE_SZ, pipe_bytes);

    reaper_ = fork();
    require_call(reaper_);
    if (reaper_ == 0) {
        keep_command(command, {input.reader.get(), output.writer.get(), errors.writer.get(), line[1]});
    }

    input_ = std::move(input.writer);
    input_reader_ = std::move(input.reader);
    output_ = std::move(output.reader);
    errors_ = std::move(errors.reader);
}

ChildCommand::~ChildCommand() {
    input_.close();
    shutdown(lifeline_.get(), SHUT_RDWR);
    while (waitpid(reaper_, nullptr, 0) < 0 && errno == EINTR) {
    }
}

void ChildCommand::write_some() {
    if (unsent_.empty()) return;
    sent_ += std::max<ssize_t>(write(input_.get(), unsent_.data() + sent_, unsent_.size() - sent_), 0);
    if (sent_ < unsent_.size()) return;
    unsent_.clear();
    sent_ = 0;
}

ChildCommand::Heard ChildCommand::exchange(Clock::duration patience) {
    write_some();
    std::array<pollfd, 4> polled{{{output_.get(), POLLIN},
                                  {errors_.get(), POLLIN},
                                  {status_ ? -1 : lifeline_.get(), POLLIN},
                                  {unsent_.empty() ? -1 : input_.get(), POLLOUT}}};
    if (poll(polled.data(), polled.size(), status_ ? 0 : poll_milliseconds(patience)) < 0) return {};

    Heard heard{read_ready(polled[0], output_, output_buffer_),
                read_ready(polled[1], errors_, errors_buffer_)};
    heard.ended = status_ && heard.output.empty() && heard.errors.empty();
    if (polled[2].revents != 0) {
        int status = SIGKILL;  // What becomes of the command if its reaper dies without a word.
        recv(lifeline_.get(), &status, sizeof status, MSG_WAITALL);
        status_ = status;
    }
    return heard;
}

std::string ChildCommand::how_it_ended() const {
    const int status = status_.value_or(0);
    // A shell reports a command that was killed as 128 plus the signal.
    const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status) - shell_signal_base;
    if (signal > 0 && signal <= SIGSYS) {
        return fmt::format("died of signal {} ({})", signal, strsignal(signal));
    }
    return fmt::format("exited with status {}", WEXITSTATUS(status));
}

}  // namespace carom
