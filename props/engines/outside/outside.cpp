#include <carom/props/engines/outside/outside.hpp>
#include <carom/props/model/errors.hpp>

#include <fmt/format.h>

namespace carom {
namespace {

std::optional<std::string> text_after(std::string_view prefix, std::string_view name,
                                      std::string_view example) {
    if (!name.starts_with(prefix)) return std::nullopt;
    if (name.find_first_not_of(' ', prefix.size()) == std::string_view::npos) {
        throw InputError(
            fmt::format("nothing follows \"{0}\"; write it as --engine '{0}{1}'", prefix, example));
    }
    return std::string(name.substr(prefix.size()));
}

}  // namespace

std::optional<std::filesystem::path> bundled_plugin(const BundledEngine& engine) {
    const std::filesystem::path above =
        std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path();
    // The program is in bin, and its fuzzers are in libexec/carom.
    const std::filesystem::path prefix = above.filename() == "libexec" ? above.parent_path() : above;
    std::filesystem::path path = prefix / "lib" / "carom" / fmt::format("{}.so", engine.name);
    if (!std::filesystem::exists(path)) return std::nullopt;
    return path;
}

std::unique_ptr<Engine> make_outside_engine(std::string_view name, double timeout, Pulse pulse) {
    if (const auto command = text_after("exec:", name, "node my-engine.js")) {
        return make_exec_engine(*command, timeout, pulse);
    }
    if (const auto path = text_after("plugin:", name, "my_engine.so")) {
        return make_plugin_engine(*path, pulse);
    }
    for (const BundledEngine& engine : bundled_engines) {
        if (name != engine.name) continue;
        if (const auto path = bundled_plugin(engine)) return make_plugin_engine(*path, pulse);
        throw RunError(
            fmt::format("This carom was built without {}. Install that version (lib{}-dev on Debian), "
                        "and build carom again.",
                        engine.library, name));
    }
    return nullptr;
}

}  // namespace carom
