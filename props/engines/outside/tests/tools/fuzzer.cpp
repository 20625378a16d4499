// Looks for false alarms with libFuzzer: carom_lawful_fuzzer --engine=STYLE[@RATE].
#include <carom/fuzz/subject.hpp>
#include <carom/props/model/errors.hpp>

#include "../lawful/style.hpp"

carom::Subject carom::make_subject(const FuzzFlags& flags, bool isolated) {
    const auto style = lawful::style_named(flags.engine.name);
    if (!style) throw InputError("--engine: expected a lawful style, such as plain or plain@60");
    FuzzFlags styled = flags;
    styled.engine.make = [style] { return lawful::make_engine(*style); };
    return engine_subject(styled, isolated);
}
