// What libFuzzer calls. These share one file so that a linker which takes one of them takes them all.
#include <carom/fuzz/input.hpp>
#include <carom/fuzz/mutator.hpp>
#include <carom/fuzz/strain_map.hpp>
#include <carom/fuzz/supervisor.hpp>
#include <carom/props/files/failure_text.hpp>
#include <carom/props/files/text.hpp>

#include <fmt/format.h>
#include <unistd.h>

#include <unordered_set>

namespace carom {
namespace {

// libFuzzer clears this section before each input, and reads it afterwards as coverage.
__attribute__((used, aligned(64), section("__libfuzzer_extra_counters"))) StrainMap strain_map;

struct Fuzzing {
    FuzzFlags flags;
    CurrentInput& current;
    Subject subject;
    std::unordered_set<std::size_t> endless;  ///< The hashes of inputs that were left unfinished.
    std::string last_finished;
};

/// Never destroyed, since libFuzzer may exit while another of its threads runs.
Fuzzing* fuzzing = nullptr;

std::string_view as_text(const std::uint8_t* data, std::size_t size) {
    return {reinterpret_cast<const char*>(data), size};
}

std::size_t hash_of(std::string_view input) { return std::hash<std::string_view>{}(input); }

bool is_unfinished(const Scene& scene, const Outcome& outcome) {
    return outcome.time < scene.duration - scene.physics.step / 2 &&
           (has_forces(scene) || any_moves(outcome.balls)) && !outcome.balls.empty();
}

/// A jam has jams for offspring, and each costs as much as a thousand other scenes. So it seldom breeds.
Scene parent_raw_scene(std::string_view input, unsigned seed) {
    const bool passed_over = fuzzing->endless.contains(hash_of(input)) && seed % 256 != 0;
    return decode_raw_scene(passed_over ? fuzzing->last_finished : input);
}

/// Returns the size written, or zero if the raw scene doesn't fit.
std::size_t write_raw_scene(Scene raw, std::uint8_t* data, std::size_t room) {
    tame(raw, fuzzing->subject.engine, fuzzing->subject.room);
    const std::string bytes = encode_raw_scene(std::move(raw));
    if (bytes.size() > room) return 0;
    std::ranges::copy(bytes, data);
    return bytes.size();
}

void play_input(std::string_view input) {
    const Subject& subject = fuzzing->subject;
    ++fuzzing->current.count;
    const std::optional<Scene> scene = realise(decode_raw_scene(input), subject.engine, subject.room);
    if (!scene) return;
    std::ranges::copy(input, fuzzing->current.bytes.begin());
    fuzzing->current.size = input.size();
    const bool rerun = reruns_in_batch(hash_of(input));
    const Outcome outcome =
        subject.play(*scene, {.skip = fuzzing->flags.skip, .rerun = rerun, .most_legs = legs_in_an_input});
    if (!outcome.findings.empty()) {
        fmt::print(stderr, "{}\n", printable(text_of(outcome.findings.front()).whole()));
        // libFuzzer would take seconds over a stack trace that shows only this line.
        _exit(1);
    }
    fuzzing->current.size = 0;
    fuzzing->current.checked |= judges_motion(outcome.checked);
    mark_strain(outcome, strain_map);
    if (is_unfinished(*scene, outcome)) {
        fuzzing->endless.insert(hash_of(input));
    } else {
        fuzzing->last_finished = input;
    }
}

[[noreturn]] void give_up(const std::exception& error, int status) {
    fmt::print(stderr, "carom: {}\n", printable(error.what()));
    _exit(status);
}

}  // namespace
}  // namespace carom

// NOLINTBEGIN(readability-identifier-naming,readability-non-const-parameter): libFuzzer fixes these.
// A scene frees a few kilobytes, so this still catches a use after free many scenes later. The
// default of 256 MB keeps every allocation out of the cache.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" const char* __asan_default_options() { return "quarantine_size_mb=16"; }

extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
    try {
        const carom::FuzzFlags flags = carom::parse_fuzz_flags({*argv + 1, *argv + *argc});
        carom::CurrentInput& current = carom::supervise(flags);
        carom::fuzzing = new carom::Fuzzing{flags, current, carom::make_subject(flags, false)};
    } catch (const carom::InputError& error) {
        carom::give_up(error, 2);
    } catch (const carom::RunError& error) {
        carom::give_up(error, 3);
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    try {
        if (size <= carom::fuzzing->current.bytes.size()) carom::play_input(carom::as_text(data, size));
    } catch (const carom::RunError& error) {
        // A broken protocol says nothing about the scene.
        carom::fuzzing->current.size = 0;
        carom::give_up(error, 3);
    }
    return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
    carom::Scene raw = carom::parent_raw_scene(carom::as_text(data, size), seed);
    carom::mutate_raw_scene(raw, carom::fuzzing->subject.engine, carom::fuzzing->subject.room, seed);
    return carom::write_raw_scene(std::move(raw), data, max_size);
}

extern "C" std::size_t LLVMFuzzerCustomCrossOver(const std::uint8_t* first, std::size_t first_size,
                                                 const std::uint8_t* second, std::size_t second_size,
                                                 std::uint8_t* out, std::size_t max_size, unsigned seed) {
    carom::Scene raw = carom::parent_raw_scene(carom::as_text(first, first_size), seed);
    carom::cross_raw_scenes(raw, carom::parent_raw_scene(carom::as_text(second, second_size), seed), seed);
    return carom::write_raw_scene(std::move(raw), out, max_size);
}
// NOLINTEND(readability-identifier-naming,readability-non-const-parameter)
