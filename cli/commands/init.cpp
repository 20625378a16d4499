#include <carom/cli/commands/commands.hpp>
#include <carom/cli/options/options.hpp>
#include <carom/cli/output/terminal.hpp>
#include <carom/props/engines/starters/starters.hpp>
#include <carom/props/files/disk.hpp>
#include <carom/props/files/text.hpp>
#include <carom/props/model/errors.hpp>

#include <fmt/format.h>

namespace carom {
namespace {

struct StarterLanguage {
    std::string_view name;
    std::array<std::string_view, 2> also;
    std::string_view interpreter;  ///< None for a plugin.
};

constexpr std::array<StarterLanguage, 3> starter_languages{{
    {"javascript", {"js", "node"}, "node"},
    {"python", {"py", "python3"}, "python3"},
    {"cpp", {"c++", "cxx"}, ""},
}};

struct InitRequest {
    std::string language;
    std::filesystem::path output;
};

const StarterLanguage& starter_language(const std::string& typed) {
    std::string word = typed;
    for (char& letter : word) letter = char(std::tolower(static_cast<unsigned char>(letter)));
    for (const StarterLanguage& language : starter_languages) {
        if (word == language.name || word == language.also[0] || word == language.also[1]) return language;
    }
    throw InputError(
        fmt::format("no starter for \"{}\"; expected javascript, python or cpp. An engine in any "
                    "other language speaks the same protocol as the first two.",
                    word));
}

/// Each file with its path; the engine comes first.
auto starter_paths(const StarterLanguage& language, const std::filesystem::path& output) {
    const bool is_folder = !output.has_extension() || std::filesystem::is_directory(output);
    std::vector<std::pair<std::filesystem::path, std::string_view>> files;
    for (const StarterFile& file : starter_files()) {
        if (file.language != language.name) continue;
        const std::filesystem::path folder = is_folder ? output : output.parent_path();
        files.emplace_back(files.empty() && !is_folder ? output : folder / file.name, file.text);
    }
    return files;
}

void say_next_steps(const StarterLanguage& language, std::filesystem::path engine) {
    say("It is a working engine. Test it, then put your own physics in its place:");
    if (!language.interpreter.empty()) {
        const std::string command =
            fmt::format("exec:{} {}", language.interpreter, shell_word(engine.string()));
        say(fmt::format("  carom run --engine {}", shell_word(command)));
        return;
    }
    const std::string source = shell_word(engine.string());
    const std::string library = engine.replace_extension(".so").string();
    say(fmt::format("  c++ -O2 -shared -fPIC {} -o {}", source, shell_word(library)));
    say(fmt::format("  carom run --engine {}", shell_word("plugin:" + library)));
}

Exit write_starter(const InitRequest& request) {
    const StarterLanguage& language = starter_language(request.language);
    const auto files = starter_paths(language, request.output);
    for (const auto& [path, text] : files) {
        if (!std::filesystem::exists(path) || holds_text(path, text)) continue;
        throw InputError(fmt::format("{} already exists, and nothing was written; name another place with -o",
                                     path.string()));
    }
    for (const auto& [path, text] : files) {
        write_file(path, text);
        say(fmt::format("Wrote {}", path.string()));
    }
    say_next_steps(language, files.front().first);
    return Exit::held;
}

}  // namespace

Command init_command() {
    const auto request = std::make_shared<InitRequest>();
    return {
        .name = "init",
        .about = "Write a starter engine, in which to put your own physics",
        .examples =
            "  carom init javascript\n"
            "  carom init python -o tests/carom_engine.py",
        .options = {required(text_option("LANGUAGE", "NAME", "javascript, python or cpp", request->language)),
                    path_option("-o,--output", "PATH", "The file to write, or its folder (default: here)",
                                request->output)},
        .run = [request] { return write_starter(*request); }};
}

}  // namespace carom
