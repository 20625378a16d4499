#include <carom/cli/output/terminal.hpp>
#include <carom/props/files/text.hpp>
#include <carom/props/model/errors.hpp>
#include <carom/props/process/interrupt.hpp>

#include <fmt/format.h>

#include <sys/ioctl.h>
#include <unistd.h>
#include <utility>

#include <array>

namespace carom {
namespace {

struct Screen {
    std::FILE* results = stdout;
    bool progress_showing = false;
    double last_progress = seconds_now();
} screen;

std::string_view variable(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0 && variable("TERM") != "dumb"; }

bool put(std::FILE* stream, std::string_view text) {
    return std::fwrite(text.data(), 1, text.size(), stream) == text.size() && std::fflush(stream) == 0;
}

std::string defused(std::string_view line) {
    std::string text = printable(line);
    if (!on_github_actions()) return text;
    // A runner obeys any line that starts with "::", even indented, and "##[" anywhere.
    const auto starts_line = [&](std::size_t at) {
        const std::size_t before =
            std::string_view(text).substr(0, at).find_last_of("abcdefghijklmnopqrstuvwxyz\n");
        return before == std::string::npos || text[before] == '\n';
    };
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text.compare(at, 3, "##[") == 0 || (text.compare(at, 2, "::") == 0 && starts_line(at))) {
            text.insert(at + 1, "\u200b");
        }
    }
    return text;
}

void put_result(std::FILE* stream, std::string_view text) {
    clear_progress();
    // A reader that has seen enough, or a terminal that has gone, is no reason to lose the files.
    if (put(stream, text) || errno == EPIPE || errno == EIO || errno == EINTR) return;
    throw RunError("cannot write the output: " + std::generic_category().message(errno));
}

}  // namespace

bool on_github_actions() { return variable("GITHUB_ACTIONS") == "true"; }

void print_raw(std::string_view text) { put_result(stdout, text); }

void say_raw(std::string_view line) { put_result(screen.results, std::string(line) + '\n'); }

void say(std::string_view line, Tone tone) {
    std::string text = defused(line);
    if (tone != Tone::plain && is_terminal(screen.results) && variable("NO_COLOR").empty()) {
        constexpr std::array colours{"", "\x1b[1;32m", "\x1b[1;31m", "\x1b[1;33m"};
        text.insert(std::min(text.find(' '), text.size()), "\x1b[0m").insert(0, colours[int(tone)]);
    }
    say_raw(text);
}

void note(std::string_view line) {
    clear_progress();
    put(stderr, defused(line) + '\n');
}

void reserve_stdout() { screen.results = stderr; }

void show_progress(std::string_view line) {
    static const bool terminal = is_terminal(stderr);
    const double now = seconds_now();
    if (now - screen.last_progress < (terminal ? 0.1 : 10)) return;
    screen.last_progress = now;
    if (!terminal) return note(line);
    winsize size{};
    const bool sized = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
    put(stderr, fmt::format("\r{}\x1b[K", printable(line.substr(0, sized ? size.ws_col - 1 : 79))));
    screen.progress_showing = true;
}

void clear_progress() {
    if (std::exchange(screen.progress_showing, false)) put(stderr, "\r\x1b[K");
}

std::string duration_text(double seconds) {
    const auto whole = std::uint64_t(std::min(seconds, 1e15));
    if (whole < 10) return fmt::format("{:.2f} s", seconds);
    if (whole < 60) return fmt::format("{} s", whole);
    if (whole < 3600) return fmt::format("{} min {} s", whole / 60, whole % 60);
    return fmt::format("{} h {} min", with_commas(whole / 3600), whole / 60 % 60);
}

}  // namespace carom
