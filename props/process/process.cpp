#include <carom/props/process/process.hpp>

#include <carom/props/model/errors.hpp>
#include <carom/props/process/interrupt.hpp>

#include <fcntl.h>
#include <fmt/format.h>

#include <csignal>
#include <cstring>

namespace carom {
namespace {

enum class Kind : std::uint64_t { message, returned, input_error, run_error };

struct Header {
    std::uint64_t size = 0;
    Kind kind = Kind::message;
};

constexpr std::size_t log_bytes_kept = 2000;

// Where a child keeps its pipes, so that what an engine reads and prints stays out of them.
constexpr int from_parent = 3;
constexpr int to_parent = 4;

std::string framed(Kind kind, std::string_view body) {
    const Header header{body.size(), kind};
    return std::string(reinterpret_cast<const char*>(&header), sizeof header).append(body);
}

/// Calls `read` or `write` until all bytes are through. Returns false if the other end has closed.
bool transfer(const auto& call, int pipe, char* bytes, std::size_t size) {
    for (std::size_t done = 0; done < size;) {
        const ssize_t count = call(pipe, bytes + done, size - done);
        if (count == 0 || (count < 0 && errno != EINTR)) return false;
        done += std::max<ssize_t>(count, 0);
    }
    return true;
}

void tell_parent(Kind kind, std::string_view body) {
    std::string bytes = framed(kind, body);
    transfer(write, to_parent, bytes.data(), bytes.size());
}

void be_child(Vitals& vitals, const std::function<void(Parent&)>& body) {
    dup3(STDIN_FILENO, from_parent, O_CLOEXEC);
    dup3(STDOUT_FILENO, to_parent, O_CLOEXEC);
    dup2(OwnedDescriptor(open("/dev/null", O_RDONLY)).get(), STDIN_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    setvbuf(stdout, nullptr, _IONBF, 0);
    // A scheduler may signal every process of a job. The parent decides, so that this is not seen as a crash.
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) std::signal(signal, [](int) {});
    Parent parent(vitals);
    try {
        body(parent);
        tell_parent(Kind::returned, "");
    } catch (const InputError& error) {
        tell_parent(Kind::input_error, error.what());
    } catch (const RunError& error) {
        tell_parent(Kind::run_error, error.what());
    }
}

}  // namespace

std::optional<std::string> Parent::receive() const {
    Header header;
    if (!transfer(read, from_parent, reinterpret_cast<char*>(&header), sizeof header)) return std::nullopt;
    std::string message(header.size, '\0');
    if (!transfer(read, from_parent, message.data(), message.size())) return std::nullopt;
    return message;
}

void Parent::send(std::string_view message) const { tell_parent(Kind::message, message); }

Process::Process(double patience, const std::function<void(Parent&)>& body)
    : vitals_(make_shared_with_children<Vitals>()),
      child_([&] { be_child(*vitals_, body); }, Child::Stop::at_once),
      patience_(patience) {}

void Process::send(std::string_view message) { child_.send(framed(Kind::message, message)); }

std::optional<std::size_t> Process::whole_message() const {
    Header header;
    if (child_.output.size() < sizeof header) return std::nullopt;
    std::memcpy(&header, child_.output.data(), sizeof header);
    return child_.output.size() - sizeof header < header.size ? std::nullopt : std::optional(header.size);
}

bool Process::has_news() const {
    return returned_ || child_.has_ended() || silence_ > patience_ || whole_message();
}

void Process::wait_for_any(std::span<Process* const> processes, double seconds) {
    std::vector<Child*> children;
    for (Process* process : processes) {
        if (process->has_news()) seconds = 0;
        children.push_back(&process->child_);
    }
    const double waited = Child::wait_for_any(children, seconds);
    for (Process* process : processes) {
        std::string& log = process->child_.errors;
        log.erase(0, log.size() - std::min(log.size(), log_bytes_kept));
        const std::uint64_t pulse = process->vitals_->pulse + process->child_.output.size();
        process->silence_ =
            pulse == std::exchange(process->last_pulse_, pulse) ? process->silence_ + waited : 0;
    }
}

std::optional<std::string> Process::receive() {
    while (!has_news()) {
        if (interrupted()) throw Interrupted{};
        wait_for_any(std::array{this}, patience_);
    }
    if (returned_) return std::nullopt;
    const auto size = whole_message();
    if (!size) fail();
    Header header;
    std::memcpy(&header, child_.output.data(), sizeof header);
    std::string body = std::exchange(child_.output, child_.output.substr(sizeof header + *size));
    body.erase(0, sizeof header).resize(*size);
    silence_ = 0;
    if (header.kind == Kind::message) return body;
    returned_ = true;
    if (header.kind == Kind::input_error) throw InputError(body);
    if (header.kind == Kind::run_error) throw RunError(body);
    return std::nullopt;
}

void Process::fail() {
    child_.stop();
    if (interrupted()) throw Interrupted{};
    if (child_.has_ended()) {
        throw EngineFailure(Property::crash, fmt::format("The engine {}.", child_.how_it_ended()),
                            child_.errors);
    }
    throw EngineFailure(Property::hang, fmt::format("The engine was silent for {:g} s.", patience_),
                        child_.errors);
}

}  // namespace carom
