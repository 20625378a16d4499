#include <carom/props/files/disk.hpp>
#include <carom/props/model/errors.hpp>

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <fstream>
#include <random>

namespace carom {
namespace {

namespace fs = std::filesystem;

std::string last_error() {
    return errno == ENOSPC ? "the disk is full" : std::generic_category().message(errno);
}

}  // namespace

bool holds_text(const fs::path& path, std::string_view text) {
    std::error_code error;
    return fs::file_size(path, error) == text.size() && read_file(path, text.size()) == text;
}

std::string read_file(const fs::path& path, std::size_t max_bytes) {
    const auto refuse = [&](const std::string& cause) { return InputError(path.string() + ": " + cause); };
    const auto too_long = fmt::format("the file is larger than the limit of {} MiB", max_bytes >> 20);
    std::ifstream file(path, std::ios::binary);
    if (!file) throw refuse(last_error());

    std::string text;
    std::error_code no_size;
    if (const auto size = fs::file_size(path, no_size); !no_size) {
        if (size > max_bytes) throw refuse(too_long);
        text.reserve(size);
    }
    std::array<char, 1 << 16> block{};
    while (const std::streamsize count = file.read(block.data(), block.size()).gcount()) {
        if (text.size() + count > max_bytes) throw refuse(too_long);
        text.append(block.data(), count);
    }
    if (file.bad()) throw refuse(last_error());
    return text;
}

FileWriter::FileWriter(fs::path path) : path_(std::move(path)) {
    constexpr int writing = O_WRONLY | O_CLOEXEC;
    std::error_code error;
    if (is_stream(path_)) {
        fd_ = open(path_.c_str(), writing | O_APPEND);
        need(fd_ >= 0);
        return;
    }
    target_ = fs::weakly_canonical(fs::current_path() / path_, error);
    if (!error) fs::create_directories(target_.parent_path(), error);
    errno = error.value();
    need(!error);
    draft_ = target_.parent_path() / fmt::format(".carom-{:x}.tmp", std::random_device()());
    // Where the file system allows it, the draft gets its name only once it is whole.
    fd_ = open(target_.parent_path().c_str(), writing | O_TMPFILE, 0666);
    nameless_ = fd_ >= 0;
    if (!nameless_) fd_ = open(draft_.c_str(), writing | O_CREAT | O_EXCL, 0666);
    need(fd_ >= 0);
}

FileWriter::~FileWriter() {
    close(fd_);
    if (!draft_.empty()) unlink(draft_.c_str());
}

void FileWriter::need(bool done) const {
    if (!done) throw RunError(fmt::format("cannot write {}: {}", path_.string(), last_error()));
}

void FileWriter::append(std::string_view text) {  // NOLINT(readability-make-member-function-const)
    while (!text.empty()) {
        const ssize_t written = write(fd_, text.data(), text.size());
        need(written >= 0);
        text.remove_prefix(written);
    }
}

void FileWriter::finish() {
    if (draft_.empty()) return;
    need(fdatasync(fd_) == 0);
    const std::string self = fmt::format("/proc/self/fd/{}", fd_);
    need(!nameless_ || linkat(AT_FDCWD, self.c_str(), AT_FDCWD, draft_.c_str(), AT_SYMLINK_FOLLOW) == 0);
    need(rename(draft_.c_str(), target_.c_str()) == 0);
    draft_.clear();
}

void write_file(const fs::path& path, std::string_view text) {
    FileWriter file(path);
    file.append(text);
    file.finish();
}

KeptFile keep_file(const fs::path& wanted, std::string_view text, const KeptFile& draft) {
    fs::path path = wanted;
    for (int copy = 2;; ++copy) {
        std::error_code error;
        if (is_stream(path) || (draft.fresh && path == draft.path) ||
            !fs::exists(fs::symlink_status(path, error))) {
            write_file(path, text);
            return {path, true};
        }
        if (holds_text(path, text)) {
            if (draft.fresh) fs::remove(draft.path, error);
            return {path, false};
        }
        path.replace_filename(
            fmt::format("{}-{}{}", wanted.stem().string(), copy, wanted.extension().string()));
    }
}

bool is_stream(const fs::path& path) {
    std::error_code error;
    return fs::is_other(path, error) || path == "/dev/stdout" || path == "/dev/stderr" ||
           path.parent_path() == "/dev/fd";
}

}  // namespace carom
