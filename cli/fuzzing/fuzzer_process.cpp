#include <carom/cli/fuzzing/fuzzer_process.hpp>
#include <carom/props/model/errors.hpp>
#include <carom/props/search/fuzz_report.hpp>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <limits>

namespace carom {
namespace {

int run_to_the_end(const std::filesystem::path& program, std::vector<std::string>& arguments,
                   const std::filesystem::path& log) {
    const auto need = [](int error, const std::filesystem::path& path) {
        if (error != 0) throw RunError(path.string() + ": " + std::generic_category().message(error));
    };
    const int output = open(log.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
    need(output < 0 ? errno : 0, log);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    arguments.insert(arguments.begin(), program);
    std::vector<char*> words(arguments.size() + 1);
    for (std::size_t i = 0; i < arguments.size(); ++i) words[i] = arguments[i].data();
    pid_t child = 0;
    need(posix_spawn(&child, program.c_str(), nullptr, nullptr, words.data(), environ), program);
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

}  // namespace

// libFuzzer keeps its own time, so no silence counts as a hang.
FuzzerProcess::FuzzerProcess(const std::filesystem::path& program, std::vector<std::string> arguments,
                             const std::string& engine, const std::filesystem::path& log)
    : process_(std::numeric_limits<double>::infinity(), [&](Parent& parent) {
          if (!engine.empty()) setenv(fuzzed_engine_variable, engine.c_str(), 1);
          parent.send(std::to_string(run_to_the_end(program, arguments, log)));
      }) {}

FuzzerStatus last_status(std::string_view log) {
    const std::size_t features = log.rfind(" ft: ");
    const std::size_t line = log.rfind("\n#", features);
    if (features == std::string_view::npos || line == std::string_view::npos) return {};
    const auto number_at = [&](std::size_t place) {
        return std::strtoull(std::string(log.substr(place, 20)).c_str(), nullptr, 10);
    };
    return {number_at(line + 2), number_at(features + 5)};
}

}  // namespace carom
