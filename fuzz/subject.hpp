#pragma once

#include <carom/props/search/edit/raw_scene.hpp>
#include <carom/props/search/shrink/shrink.hpp>

namespace carom {

/// The flags that carom adds to libFuzzer's own, which ignores any that start with two dashes.
struct FuzzFlags {
    EngineSpec engine;                ///< --engine=E, --patience=SECONDS
    Skips skip;                       ///< --skip=A,B
    std::optional<double> max_speed;  ///< --max-speed=V
    std::string out = "carom-out";    ///< --out=DIR, where a failing scene goes.
    std::string report;               ///< --report=FILE, where to describe the failure as JSON.
};

/// Throws `InputError`.
FuzzFlags parse_fuzz_flags(std::span<char* const> arguments);

/// A scene of endless impacts would take as long as thousands of others.
inline constexpr std::uint64_t legs_in_an_input = 200;

/// What a fuzzer throws scenes at.
struct Subject {
    Declaration engine;
    Room room;
    PlayScene play;
    int hangs = 1;  ///< That shrinking can afford.
};

/// An engine in this process, or `isolated` in a worker so that it may crash.
Subject engine_subject(const FuzzFlags& flags, bool isolated);

/// Each fuzzer defines this, and the rest comes from the library.
Subject make_subject(const FuzzFlags& flags, bool isolated);

/// What `make_subject` is for a user's own engine class.
template <class UserEngine>
Subject subject_for(FuzzFlags flags, bool isolated) {
    flags.engine.make = [] { return std::make_unique<UserEngine>(); };
    flags.engine.name = "fuzzed";
    return engine_subject(flags, isolated);
}

}  // namespace carom
