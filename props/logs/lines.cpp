#include <carom/props/logs/lines.hpp>

#include <carom/props/model/errors.hpp>
#include <carom/props/process/descriptor.hpp>
#include <carom/props/process/interrupt.hpp>

#include <fcntl.h>
#include <iconv.h>

#include <cstring>
#include <memory>

namespace carom {
namespace {

constexpr std::size_t block_bytes = 1 << 16;

/// Hands over the whole lines of `text`, none of which ends before `from`, and leaves the rest.
bool take_whole_lines(std::string& text, std::size_t from, const TakeLine& take) {
    std::size_t start = 0;
    for (std::size_t end = 0; (end = text.find('\n', std::max(start, from))) != std::string::npos;
         start = end + 1) {
        text[end] = '\0';
        if (!take({&text[start], end - start})) return false;
    }
    text.erase(0, start);
    text.resize(std::min(text.size(), longest_log_line));
    return true;
}

/// Moves the whole letters of `wide` to `text`.
void narrow(iconv_t converter, std::string& wide, std::string& text) {
    std::string letters(2 * wide.size(), '\0');
    char* from = wide.data();
    char* to = letters.data();
    std::size_t left = wide.size();
    std::size_t room = letters.size();
    while (iconv(converter, &from, &left, &to, &room) == std::size_t(-1) && errno == EILSEQ) {
        from += 2;
        left -= 2;
    }
    text.append(letters.data(), to);
    wide.erase(0, wide.size() - left);
}

}  // namespace

void read_lines(const std::filesystem::path& path, const TakeLine& take) {
    const OwnedDescriptor file(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC));
    std::unique_ptr<void, decltype(&iconv_close)> converter(nullptr, iconv_close);
    std::string block(block_bytes, '\0');
    std::string text;
    std::string wide;
    for (bool first = true; !interrupted(); first = false) {
        const ssize_t count = file.get() < 0 ? -1 : read(file.get(), block.data(), block.size());
        if (count == 0) break;
        if (count < 0 && errno == EINTR) continue;
        if (count < 0) throw InputError(path.string() + ": " + std::strerror(errno));
        // PowerShell's ">" writes this.
        if (first && (block.starts_with("\xff\xfe") || block.starts_with("\xfe\xff"))) {
            converter.reset(iconv_open("UTF-8", "UTF-16"));
        }
        const std::size_t searched = text.size();
        (converter ? wide : text).append(block.data(), count);
        if (converter) narrow(converter.get(), wide, text);
        if (!take_whole_lines(text, searched, take)) return;
    }
    if (!text.empty()) take(text);
}

void split_lines(std::string text, const TakeLine& take) { take_whole_lines(text, 0, take); }

}  // namespace carom
