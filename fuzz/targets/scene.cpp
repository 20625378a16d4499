// Whole scenes on the engine that --engine=E names, under every check.
#include <carom/fuzz/subject.hpp>

carom::Subject carom::make_subject(const FuzzFlags& flags, bool isolated) {
    return engine_subject(flags, isolated);
}
