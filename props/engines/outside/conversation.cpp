#include <carom/props/engines/outside/conversation.hpp>
#include <carom/props/model/errors.hpp>

#include <fmt/format.h>

namespace carom {
namespace {

constexpr std::size_t kept_log_bytes = 2000;
constexpr std::size_t flood_megabytes = 256;
/// After this many bytes, a line has shown whether it is a message.
constexpr std::size_t telling_bytes = 256;
/// .NET writes one ahead of its first line.
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

std::string_view without_leading_blanks(std::string_view text) {
    return text.substr(std::min(text.find_first_not_of(" \t\r"), text.size()));
}

bool is_message(std::string_view line) {
    if (line.starts_with(byte_order_mark)) line.remove_prefix(byte_order_mark.size());
    line = without_leading_blanks(line);
    if (!line.starts_with('{')) return false;
    line = without_leading_blanks(line.substr(1));
    return line.starts_with("\"frames\"") || line.starts_with("\"carom\"");
}

}  // namespace

void Conversation::add_to_log(std::string_view text) {
    log_ += text.substr(text.size() - std::min(text.size(), 2 * kept_log_bytes));
    if (log_.size() > 4 * kept_log_bytes) log_.erase(0, log_.size() - 2 * kept_log_bytes);
}

std::string Conversation::log_end() const {
    std::string text = log_ + line_.substr(0, telling_bytes);
    std::erase(text, '\r');
    text.erase(text.find_last_not_of(" \n") + 1);
    if (text.size() <= kept_log_bytes) return text;
    const std::size_t cut = text.size() - kept_log_bytes;
    const std::size_t line_break = text.find('\n', cut);
    return text.substr(line_break == std::string::npos ? cut : line_break + 1);
}

void Conversation::sort_output(std::string_view text, std::size_t longest) {
    while (!text.empty()) {
        const std::string_view piece = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
        text.remove_prefix(piece.size());
        const bool complete = piece.ends_with('\n');
        line_ += piece;
        if (!complete && !line_is_log_ && line_.size() < telling_bytes) continue;

        if (line_is_log_ || !is_message(line_)) {
            add_to_log(line_);
            line_.clear();
            line_is_log_ = !complete;
        } else if (complete) {
            messages_.push_back(line_.substr(line_.find('{')));
            line_.clear();
        } else if (line_.size() > longest) {
            throw EngineFailure(Property::hang, "The engine flooded its output with a line that doesn't end.",
                                log_end());
        }
    }
}

std::string Conversation::receive(double timeout, std::size_t longest) {
    child_.send(std::exchange(unsent_, {}));
    std::size_t bytes = 0;
    double waited = 0;
    while (messages_.empty()) {
        if (waited > timeout) {
            throw EngineFailure(Property::hang,
                                fmt::format("The engine didn't answer within {:g} s.", timeout), log_end());
        }
        if (bytes > longest + (flood_megabytes << 20U)) {
            throw EngineFailure(
                Property::hang,
                fmt::format("The engine flooded its output with {} MB and no answer.", flood_megabytes),
                log_end());
        }
        waited += child_.wait(timeout);
        if (child_.has_ended()) {
            throw EngineFailure(Property::crash, fmt::format("The engine {}.", child_.how_it_ended()),
                                log_end());
        }
        sort_output(child_.output, longest);
        add_to_log(child_.errors);
        bytes += child_.output.size() + child_.errors.size();
        child_.output.clear();
        child_.errors.clear();
    }
    std::string message = std::move(messages_.front());
    messages_.pop_front();
    return message;
}

}  // namespace carom
