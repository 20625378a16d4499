#include <algorithm>
#include <carom/cli/output/outputs.hpp>

#include <carom/props/files/disk.hpp>
#include <carom/props/model/errors.hpp>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>

#include <array>
#include <fstream>
#include <map>

namespace carom {
namespace {

namespace fs = std::filesystem;

/// In the order of `FileKind`.
constexpr std::array<std::string_view, 10> kind_names{
    "summary",     "baseline", "JUnit report",   "trace",          "report",
    "replay page", "picture",  "playable table", "table's script", "fuzzer's log"};

/// A file of a kind begins with `start`, and has `mark` soon after. White space doesn't count, since a
/// formatter or a checkout may change it.
struct Signature {
    FileKind kind;
    std::string_view start;
    std::string_view mark;
};

constexpr std::string_view page_start =
    R"(<!doctype html> <html lang="en"> <head> <meta charset="utf-8"> <meta name="generator" content="carom">)";

constexpr std::array<Signature, 12> signatures{{
    {FileKind::summary, "{", R"("generator": "carom", "kind": "summary")"},
    {FileKind::baseline, "{", R"("generator": "carom", "kind": "baseline")"},
    {FileKind::junit, R"(<?xml version="1.0"?> <testsuites name="carom on)", ""},
    {FileKind::trace, R"({"type": "scene", "format": 1, "file":)", ""},
    {FileKind::report, page_start, R"(id="data">{"exhibits":)"},
    {FileKind::replay_page, page_start, R"(id="data">{"command":)"},
    {FileKind::picture, R"(<svg xmlns="http://www.w3.org/2000/svg" role="img")", R"(class="hatch-ground")"},
    {FileKind::table_page, page_start, R"(id="data">{})"},
    {FileKind::table_page, page_start, R"(id="data">{"seed":)"},
    {FileKind::table_script, table_script_banner, ""},
    {FileKind::fuzz_log, fuzz_log_banner, ""},
    {FileKind::fuzz_log, "", "INFO: Running with entropic power schedule"},
}};

/// Without white space, padding and bytes beyond ASCII, such as those of a byte-order mark.
std::string bare(std::string_view text) {
    std::string kept;
    std::ranges::copy_if(text, std::back_inserter(kept),
                         [](unsigned char byte) { return ' ' < byte && byte < 0x7f; });
    return kept;
}

void refuse_to_replace(const Output& output) {
    std::error_code error;
    const std::string_view name = kind_names[std::size_t(output.kind)];
    if (fs::is_directory(output.path, error)) {
        throw InputError(fmt::format("{} is a folder; name a file for the {}", output.path.string(), name));
    }
    if (!fs::is_regular_file(output.path, error) || fs::is_empty(output.path, error) ||
        is_kind(output.path, output.kind)) {
        return;
    }
    throw InputError(
        fmt::format("{} is not a {} that carom wrote, and would be replaced; move it, or name "
                    "another place",
                    output.path.string(), name));
}

}  // namespace

bool is_kind(const fs::path& path, FileKind kind) {
    std::string head(1 << 16, ' ');
    std::ifstream(path, std::ios::binary).read(head.data(), std::ssize(head));
    head = bare(head);
    return std::ranges::any_of(signatures, [&](const Signature& signature) {
        return signature.kind == kind && head.starts_with(bare(signature.start)) &&
               head.contains(bare(signature.mark));
    });
}

void claim(const std::vector<Output>& outputs) {
    std::map<fs::path, FileKind> claimed;
    for (const Output& output : outputs) {
        if (output.path.empty() || is_stream(output.path)) continue;
        refuse_to_replace(output);
        std::error_code error;
        const auto [other, fresh] =
            claimed.emplace(fs::weakly_canonical(fs::absolute(output.path), error), output.kind);
        if (fresh || error) continue;
        throw InputError(fmt::format("{} is named for both the {} and the {}", output.path.string(),
                                     kind_names[std::size_t(other->second)],
                                     kind_names[std::size_t(output.kind)]));
    }
}

void refuse_non_folder(const fs::path& out) {
    if (std::error_code error; fs::exists(out, error) && !fs::is_directory(out, error)) {
        throw InputError(fmt::format("--out: {} is not a folder", out.string()));
    }
}

FolderLock::FolderLock(const fs::path& folder) {
    refuse_non_folder(folder);
    std::error_code error;
    for (fs::path part = folder; part.has_relative_path() && !fs::exists(fs::symlink_status(part, error));
         part = part.parent_path()) {
        made_.push_back(part);
    }
    fs::create_directories(folder, error);
    if (error) throw RunError(fmt::format("cannot write {}: {}", folder.string(), error.message()));
    // A lock on the folder itself leaves no file behind, and ends with the process however that ends.
    fd_ = OwnedDescriptor(open(folder.c_str(), O_RDONLY | O_CLOEXEC));
    if (flock(fd_.get(), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) return;
    throw InputError(
        fmt::format("another carom is writing to {}; wait for it, or choose another --out", folder.string()));
}

FolderLock::~FolderLock() {
    for (const fs::path& folder : made_) rmdir(folder.c_str());
}

}  // namespace carom
