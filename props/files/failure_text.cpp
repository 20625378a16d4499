#include <carom/props/files/failure_text.hpp>

#include <carom/props/files/text.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace carom {
namespace {

std::string indented(std::string_view lines) {
    std::string text;
    while (!lines.empty()) {
        const std::string_view line = lines.substr(0, lines.find('\n'));
        text.append(text.empty() ? "  " : "\n  ").append(line);
        lines.remove_prefix(std::min(line.size() + 1, lines.size()));
    }
    return text;
}

}  // namespace

std::string FailureText::details() const {
    return indented(message + (message.empty() ? "" : "\n") + sequel + command);
}

FailureText text_of(const Finding& finding, std::string_view where, const std::string& note,
                    std::string command) {
    const std::string log =
        finding.log.empty() ? "" : "The engine's log ends:\n" + indented(finding.log) + '\n';
    return {fmt::format("FAIL {}{}{}", name_of(finding.property), where.empty() ? "" : "   ", where),
            finding.message, log + (note.empty() ? "" : note + '\n'), std::move(command)};
}

std::string tables_text(std::string_view family, std::uint64_t count,
                        const std::vector<std::uint64_t>& first_seeds) {
    const std::uint64_t more = count - first_seeds.size();
    return fmt::format("family {}, seed{} {}{}", family, first_seeds.size() > 1 ? "s" : "",
                       fmt::join(first_seeds, ", "),
                       more == 0 ? "" : fmt::format(" (and {})", counted(more, "more table")));
}

}  // namespace carom
