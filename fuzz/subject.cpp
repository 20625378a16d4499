#include <carom/fuzz/subject.hpp>

#include <carom/props/families/family.hpp>
#include <carom/props/files/parse.hpp>
#include <carom/props/search/fuzz_report.hpp>

#include <cstdlib>

namespace carom {

FuzzFlags parse_fuzz_flags(std::span<char* const> arguments) {
    FuzzFlags flags;
    if (const char* engine = std::getenv(fuzzed_engine_variable)) flags.engine.name = engine;
    for (const std::string_view argument : arguments) {
        if (!argument.starts_with("--")) continue;
        const std::string_view flag = argument.substr(0, argument.find('='));
        const std::string value(argument.substr(std::min(flag.size() + 1, argument.size())));
        if (flag == "--engine" && !value.empty()) {
            flags.engine.name = value;
        } else if (flag == "--patience") {
            flags.engine.timeout = parse_positive(value);
        } else if (flag == "--max-speed") {
            flags.max_speed = parse_positive(value);
        } else if (flag == "--skip") {
            add_skips(value, flags.skip);
        } else if (flag == "--out" && !value.empty()) {
            flags.out = value;
        } else if (flag == "--report" && !value.empty()) {
            flags.report = value;
        } else {
            throw InputError(std::string(argument) +
                             ": expected --out=DIR, --skip=A,B, --max-speed=V or --patience=SECONDS; "
                             "-help=1 lists libFuzzer's own flags");
        }
    }
    return flags;
}

Subject engine_subject(const FuzzFlags& flags, bool isolated) {
    // Under the sanitizers even a built-in solver is slow to count out a hang.
    Subject subject{.hangs = std::min(hangs_affordable(flags.engine), 12)};
    if (isolated) {
        const auto player = std::make_shared<RemotePlayer>(flags.engine);
        subject.engine = player->declaration();
        subject.play = [player](const Scene& scene, const PlayOptions& how) {
            return player->play(scene, how);
        };
    } else {
        const std::shared_ptr<Engine> engine = make_engine(flags.engine);
        subject.engine = engine->declaration();
        subject.play = [engine, player = std::make_shared<Player>(*engine)](
                           const Scene& scene, const PlayOptions& how) { return player->play(scene, how); };
    }
    subject.engine.max_speed = brief_of(subject.engine, {}, flags.max_speed).engine.max_speed;
    // Short scenes are quick, and the mutator can start one in any state that a long one would reach.
    const double step = subject.engine.step.value_or(Physics{}.step);
    subject.room.duration = 60 * step;
    subject.room.extreme = subject.engine.exact && !subject.engine.table;
    return subject;
}

}  // namespace carom
