#include <carom/fuzz/input.hpp>
#include <carom/fuzz/supervisor.hpp>
#include <carom/props/files/disk.hpp>
#include <carom/props/files/failure_text.hpp>
#include <carom/props/files/scene_file.hpp>
#include <carom/props/files/text.hpp>
#include <carom/props/process/interrupt.hpp>
#include <carom/props/process/process.hpp>
#include <carom/props/process/reaper.hpp>
#include <carom/props/search/fuzz_report.hpp>

#include <fmt/format.h>
#include <unistd.h>

#include <csignal>

namespace carom {
namespace {

// libFuzzer's exit statuses.
constexpr int fuzzer_timed_out = 70;
constexpr int fuzzer_interrupted = 72;

std::atomic<pid_t> fuzzing_process = 0;

void pass_signal_on(int signal) { kill(fuzzing_process, signal); }

int wait_for_fuzzing(pid_t child) {
    fuzzing_process = child;
    for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, pass_signal_on);
    const int status = wait_for(child);
    catch_interrupts();
    return status;
}

FuzzReport save_failure(const Scene& scene, const Subject& subject, const FuzzFlags& flags, int status) {
    const Outcome again = subject.play(scene, {.skip = flags.skip, .most_legs = legs_in_an_input});
    const Finding unrepeated{.property = status == fuzzer_timed_out ? Property::hang : Property::crash,
                             .message =
                                 "The fuzzer stopped on this scene, but the failure didn't repeat in a "
                                 "new process. It may depend on earlier scenes; the log says more."};
    Shrunk shrunk{scene, again.findings.empty() ? unrepeated : again.findings.front()};
    const std::filesystem::path wanted =
        std::filesystem::path(flags.out) / fmt::format("{}-fuzz.json", name_of(shrunk.finding.property));
    const KeptFile draft = keep_file(wanted, scene_text(scene));
    if (!again.findings.empty()) {
        shrunk = shrink(scene, shrunk.finding, subject.engine, subject.play,
                        {.skip = flags.skip, .hangs = subject.hangs});
    }
    shrunk.scene.note = shrunk.finding.message;
    return {shrunk.finding, describe_shrinking(scene, shrunk.scene),
            keep_file(wanted, scene_text(shrunk.scene), draft).path.filename()};
}

void report_failure(const CurrentInput& input, const FuzzFlags& flags, int status) {
    const Subject subject = make_subject(flags, true);
    const std::optional<Scene> scene =
        realise(decode_raw_scene({input.bytes.data(), input.size}), subject.engine, subject.room);
    if (!scene) return;
    FuzzReport report = save_failure(*scene, subject, flags, status);
    report.inputs = input.count;
    const std::string saved = fmt::format("Saved as {}/{}", flags.out, report.file);
    fmt::print(stderr, "\n{}\n", printable(text_of(report.finding, "", report.shrinking, saved).whole()));
    if (!flags.report.empty()) write_fuzz_report(flags.report, report);
}

}  // namespace

CurrentInput& supervise(const FuzzFlags& flags) {
    static const auto shared = make_shared_with_children<CurrentInput>();
    CurrentInput& current = *shared;
    const pid_t child = fork_tied();
    if (child < 0) throw RunError("The fuzzing process can't be started.");
    if (child == 0) return current;
    const int status = wait_for_fuzzing(child);
    const bool stopped =
        status == fuzzer_interrupted || status == killed_by + SIGINT || status == killed_by + SIGTERM;
    if (status != 0 && !stopped && current.size > 0) {
        report_failure(current, flags, status);
    }
    if (status == 0 && current.count > 0 && !current.checked) {
        fmt::print(stderr, "carom: no check applied to any input, which is not a pass\n");
        _exit(2);
    }
    _exit(status);
}

}  // namespace carom
