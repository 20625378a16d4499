#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace carom {

/// Throws `InputError` if the file can't be read or is longer than `max_bytes`.
std::string read_file(const std::filesystem::path& path, std::size_t max_bytes);

bool holds_text(const std::filesystem::path& path, std::string_view text);

/// Replaces the file in one step, so that no reader and no crash sees half of it, and makes its folders.
/// Throws `RunError`.
void write_file(const std::filesystem::path& path, std::string_view text);

/// `write_file` for text that comes in parts. Without `finish`, nothing changes.
class FileWriter {
  public:
    explicit FileWriter(std::filesystem::path path);
    ~FileWriter();
    FileWriter(const FileWriter&) = delete;
    FileWriter& operator=(const FileWriter&) = delete;

    void append(std::string_view text);
    void finish();

  private:
    void need(bool done) const;

    std::filesystem::path path_;
    std::filesystem::path target_;  ///< With links followed.
    std::filesystem::path draft_;   ///< Empty when writing straight to a pipe or a device.
    bool nameless_ = false;
    int fd_ = -1;
};

struct KeptFile {
    std::filesystem::path path;
    bool fresh = false;  ///< False if the same text was there already.
};

/// Writes `text` to `wanted` or, if that holds something else, to NAME-2.EXT, NAME-3.EXT and so on.
/// `draft` is an earlier result of this call, which is replaced if it was fresh.
KeptFile keep_file(const std::filesystem::path& wanted, std::string_view text, const KeptFile& draft = {});

/// Whether it is a pipe, a device, or a descriptor such as /dev/stdout. Those are written to, never replaced.
bool is_stream(const std::filesystem::path& path);

}  // namespace carom
