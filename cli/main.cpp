#include <carom/cli/commands/commands.hpp>
#include <carom/cli/options/config.hpp>
#include <carom/cli/output/outputs.hpp>
#include <carom/cli/output/terminal.hpp>
#include <carom/cli/results/case.hpp>
#include <carom/props/files/disk.hpp>
#include <carom/props/files/text.hpp>
#include <carom/props/model/errors.hpp>
#include <carom/props/process/interrupt.hpp>

#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include <csignal>

namespace carom {
namespace {

constexpr const char* about =
    "carom plays seeded tables on a 2D ball-physics engine, checks every move against the laws of\n"
    "motion, and saves the smallest scene that breaks one.\n";

constexpr const char* footer =
    "\nStart with: carom run\n"
    "Exit status: 0 everything held; 1 a finding, or a change from the baseline; 2 bad usage or\n"
    "input; 3 the run could not be done; 130 interrupted.";

CLI::Option* declare(CLI::App& parser, const Option& option) {
    const std::string help = option.help + (option.required && option.names[0] == '-' ? " (required)" : "");
    if (option.value.empty()) return parser.add_flag(option.names, help);
    CLI::Option* declared = parser.add_option(option.names, CLI::callback_t{}, help);
    if (option.names[0] == '-') declared->type_name(option.value);
    if (option.repeats && option.names[0] != '-') return declared->expected(1, -1)->allow_extra_args();
    return declared->multi_option_policy(option.repeats ? CLI::MultiOptionPolicy::TakeAll
                                                        : CLI::MultiOptionPolicy::Throw);
}

/// A command together with its part of the parser.
struct Subcommand {
    Subcommand(CLI::App& app, const Command& described)
        : command(described), parser(app.add_subcommand(command.name, command.about)) {
        parser->footer(command.examples.empty() ? "" : "\nExamples:\n" + command.examples);
        for (const Option& option : command.options) options.push_back(declare(*parser, option));
        config =
            declare(*parser, {"--config", "FILE", "Take options from this file instead of ./carom.toml"});
        no_config = declare(*parser, {"--no-config", "", "Take no options from carom.toml"});
    }

    const Command& command;
    CLI::App* parser;
    std::vector<CLI::Option*> options;
    CLI::Option* config;
    CLI::Option* no_config;
};

Config config_for(const Subcommand& chosen, const std::vector<Command>& commands) {
    if (!chosen.config->empty()) {
        return read_config(chosen.config->results().front(), commands, chosen.command);
    }
    if (!chosen.no_config->empty() || !std::filesystem::exists(default_config_file)) return {};
    return read_config(default_config_file, commands, chosen.command);
}

void apply(const Option& option, const GivenValues& setting) {
    try {
        for (const std::string& value : setting.values) option.set(value);
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", setting.place, error.what()));
    }
}

void refuse_extras(const Subcommand& chosen) {
    for (const std::string& word : chosen.parser->remaining()) {
        if (word == "--") continue;
        if (!word.starts_with('-')) {
            throw InputError(
                fmt::format("unexpected argument \"{}\"; see carom {} --help", word, chosen.command.name));
        }
        std::vector<std::string> names;
        for (const CLI::Option* option : chosen.options) names.push_back(option->get_name());
        const std::vector<std::string_view> known(names.begin(), names.end());
        throw InputError(fmt::format("unknown option {}; {}", word, suggestion(word, known)));
    }
}

/// Before anything can be refused, or an earlier run's report would pass for this one's.
void spoil_old_junit(const Subcommand& chosen, const Config& config) {
    std::vector<std::string> paths;
    if (config.settings.contains("junit")) paths = config.settings.at("junit").values;
    for (const CLI::Option* option : chosen.options) {
        if (option->get_name() == "--junit" && !option->empty()) paths = option->results();
    }
    for (const std::string& path : paths) {
        if (!is_stream(path) && is_kind(path, FileKind::junit)) start_junit(path, "no engine yet");
    }
}

Exit run_chosen(const Subcommand& chosen, const std::vector<Command>& commands) {
    spoil_old_junit(chosen, {});
    const Config config = config_for(chosen, commands);
    spoil_old_junit(chosen, config);
    refuse_extras(chosen);
    std::string engine;
    for (std::size_t i = 0; i < chosen.options.size(); ++i) {
        const Option& option = chosen.command.options[i];
        GivenValues setting{chosen.options[i]->get_name(), chosen.options[i]->results()};
        if (const auto stored = config.settings.find(config_key(option));
            setting.values.empty() && stored != config.settings.end()) {
            setting = stored->second;
        }
        if (option.required && setting.values.empty()) {
            throw InputError(
                fmt::format("{} is required; see carom {} --help", setting.place, chosen.command.name));
        }
        apply(option, setting);
        if (option.names == "--engine") engine = setting.values.empty() ? "exact" : setting.values.back();
    }
    if (!config.file.empty()) {
        note(fmt::format("Using {}{}{}", config.file.string(), engine.empty() ? "" : ", with engine ",
                         engine));
    }
    return chosen.command.run();
}

void refuse_unknown_command(std::string_view word, const std::vector<Command>& commands) {
    std::vector<std::string_view> names;
    for (const Command& command : commands) names.push_back(command.name);
    if (word.starts_with('-') || std::ranges::contains(names, word)) return;
    throw InputError(fmt::format("unknown command \"{}\"; {}", word, suggestion(word, names)));
}

Exit run_program(int argc, char** argv) {
    const std::vector<Command> commands = all_commands();
    CLI::App app(about, "carom");
    app.set_version_flag("--version", "carom " CAROM_VERSION);
    app.footer(footer)->require_subcommand(0, 1)->get_formatter()->column_width(26);
    std::vector<Subcommand> subcommands;
    for (const Command& command : commands) subcommands.emplace_back(app, command).parser->allow_extras();

    if (argc > 1) refuse_unknown_command(argv[1], commands);
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        app.exit(request);
        return Exit::held;
    } catch (const CLI::ParseError& error) {
        throw InputError(fmt::format("{}; see --help", error.what()));
    }
    for (const Subcommand& subcommand : subcommands) {
        if (subcommand.parser->parsed()) return run_chosen(subcommand, commands);
    }
    note(app.help());
    return Exit::bad_input;
}

int fail(Exit status, std::string_view message) {
    note(fmt::format("carom: {}", message));
    return int(status);
}

}  // namespace
}  // namespace carom

int main(int argc, char** argv) {
    using namespace carom;
    catch_interrupts();
    // These become errors from `write`, so that a run still saves what it can and says what happened.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    try {
        return int(run_program(argc, argv));
    } catch (const Interrupted&) {
        return fail(Exit::interrupted, "interrupted");
    } catch (const std::exception& error) {
        const bool bad_input = dynamic_cast<const InputError*>(&error) != nullptr;
        if (interrupted()) return fail(Exit::interrupted, "interrupted");
        return fail(bad_input ? Exit::bad_input : Exit::could_not, error.what());
    }
}
