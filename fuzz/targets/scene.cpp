// Whole scenes on the engine that --engine=E names, under every check.
#include <carom/fuzz/subject.hpp>

carom::Subject carom::make_subject(const FuzzFlags& flags, bool isolated) {
    // A plugin gives no coverage, and only a worker can tell a slow one from one that hangs.
    return engine_subject(flags, isolated || !(is_builtin(flags.engine) || is_command(flags.engine)));
}
