#include <carom/cli/output/terminal.hpp>
#include <carom/cli/results/case.hpp>
#include <carom/props/files/text.hpp>
#include <carom/props/model/errors.hpp>

#include <fmt/format.h>

#include <fstream>

namespace carom {
namespace {

/// GitHub drops a step's whole summary if it is over 1 MiB.
constexpr std::size_t max_summary_bytes = 200'000;

/// For a workflow command, in which `special` characters are written as %XX.
std::string escaped(std::string_view text, std::string_view special) {
    std::string safe;
    for (const char letter : printable(text)) {
        const bool plain = !special.contains(letter);
        safe += plain ? std::string(1, letter) : fmt::format("%{:02X}", int(letter));
    }
    return safe;
}

/// A Markdown code block that no text can close from inside.
std::string fenced(std::string_view text) {
    std::string fence = "```";
    while (text.contains(fence)) fence += fence;
    return fmt::format("{0}text\n{1}\n{0}\n\n", fence, printable(text));
}

std::string markdown_of(const std::vector<Case>& cases, std::string_view verdict) {
    std::string text = "## carom\n\n" + fenced(verdict);
    for (const Case& result : cases) {
        if (result.state != Case::State::failed && result.group != "bugs") continue;
        if (text.size() > max_summary_bytes) return text + "More failures are in the job's log.\n\n";
        text += fenced(result.state == Case::State::failed ? result.text.whole() : result.text.headline);
    }
    return text;
}

}  // namespace

void report_to_github(const std::vector<Case>& cases, std::string_view verdict) {
    if (!on_github_actions()) return;
    for (const Case& result : cases) {
        if (result.state != Case::State::failed) continue;
        say_raw(fmt::format(
            "::error title={}::{}",
            escaped("carom: " +
                        (result.group == "bugs" ? result.text.headline : result.name + " in " + result.group),
                    "%\n:,"),
            escaped(result.text.whole(), "%\n")));
    }
    const char* path = std::getenv("GITHUB_STEP_SUMMARY");
    if (path && *path != '\0' &&
        !(std::ofstream(path, std::ios::app) << markdown_of(cases, verdict) << std::flush)) {
        throw RunError(fmt::format("cannot write the job summary {}", path));
    }
}

}  // namespace carom
