#pragma once

#include <functional>
#include <string>
#include <vector>

// What a command is, apart from the library that parses the command line.
namespace carom {

enum class Exit {
    held = 0,
    finding = 1,
    bad_input = 2,  ///< Also what a thrown `InputError` gives.
    could_not = 3,  ///< Also what a thrown `RunError` gives.
    interrupted = 130,
};

/// One option, on the command line and in carom.toml. `options.hpp` makes the usual kinds.
struct Option {
    std::string names;  ///< "--seeds", "-o,--output", or "FILE" for a positional argument.
    std::string value;  ///< What the help calls its value. A flag has none, and is set to "true" or "false".
    std::string help;
    /// Takes the text as typed. Throws `InputError` with the cause; the caller adds the option's name.
    std::function<void(const std::string&)> set;
    bool required = false;
    bool repeats = false;  ///< `set` is called for each of several values.
    bool is_path = false;  ///< In carom.toml it is relative to that file.
};

inline Option required(Option option) {
    option.required = true;
    return option;
}

/// To add one: write `commands/NAME.cpp`, and name its function in `commands.hpp`.
struct Command {
    std::string name;
    std::string about;
    std::string examples;  ///< Printed at the end of the help.
    std::vector<Option> options;
    std::function<Exit()> run;  ///< Owns whatever the options write to.
};

}  // namespace carom
