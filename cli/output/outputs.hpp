// The one rule for every file that an option names: it replaces only a file of the same kind that carom
// wrote.
#pragma once

#include <carom/props/process/descriptor.hpp>

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <vector>

namespace carom {

enum class FileKind : std::uint8_t {
    summary,
    baseline,
    junit,
    trace,
    report,
    replay_page,
    picture,
    table_page,
    table_script,
    fuzz_log,
};

struct Output {
    std::filesystem::path path;  ///< Empty if it wasn't asked for.
    FileKind kind;
};

/// Whether carom wrote the file as that kind, by how it starts.
bool is_kind(const std::filesystem::path& path, FileKind kind);

/// A command calls this with all of its outputs, before it writes any. Throws `InputError` if one would
/// replace a file of another kind or another of them. An empty file, a pipe and a device have nothing to
/// lose.
void claim(const std::vector<Output>& outputs);

/// How the kinds start that have no place of their own for carom's name.
inline constexpr std::string_view table_script_banner = "// Written by carom play.\n";
inline constexpr std::string_view fuzz_log_banner = "Written by carom fuzz.\n";

/// Throws `InputError` if something other than a folder is there.
void refuse_non_folder(const std::filesystem::path& out);

/// Keeps other runs out of a folder while it lives. It makes the folder, and takes back one that stays empty.
class FolderLock {
  public:
    /// Throws `InputError` if the path is no folder, or another run is using it.
    explicit FolderLock(const std::filesystem::path& folder);
    ~FolderLock();

  private:
    std::vector<std::filesystem::path> made_;  ///< Innermost first.
    OwnedDescriptor fd_;
};

}  // namespace carom
