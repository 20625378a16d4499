// Shows one of carom's engines, or a lawful one, through nothing but the protocol:
//
//     carom run --engine 'exec:carom_test_host mutant:NAME'
//     carom run --engine 'exec:carom_test_host lawful:STYLE'
#include <carom/props/engines/builtin.hpp>
#include <carom/props/engines/outside/greeting.hpp>
#include <carom/props/files/scene_file.hpp>
#include <carom/props/model/errors.hpp>

#include <iostream>

#include "../lawful/style.hpp"

namespace {

using namespace carom;

std::unique_ptr<Engine> engine_named(const std::string& name) {
    constexpr std::string_view prefix = "lawful:";
    if (const auto style =
            name.starts_with(prefix) ? lawful::style_named(name.substr(prefix.size())) : std::nullopt) {
        return lawful::make_engine(*style);
    }
    return make_builtin_engine(name);
}

/// The numbers of a `set` or an `advance`, in the order in which carom writes them.
std::vector<double> numbers_in(const std::string& line) {
    std::vector<double> numbers;
    for (std::size_t at = 0; (at = line.find_first_of("-0123456789", at)) != std::string::npos;) {
        char* end = nullptr;
        numbers.push_back(std::strtod(&line[at], &end));
        at = end - line.data();
    }
    return numbers;
}

std::string answer(Engine& engine, int frames, double dt) {
    std::string line = "{\"frames\":[";
    std::vector<BallState> states;
    for (int frame = 0; frame < frames; ++frame) {
        states.clear();
        engine.advance(1, dt, states);
        line += frame == 0 ? "[" : ",[";
        for (const BallState& ball : states) {
            if (&ball != states.data()) line += ',';
            if (ball.sunk) {
                line += "null";
                continue;
            }
            line += '[';
            for (const double number : {ball.position.x, ball.position.y, ball.velocity.x, ball.velocity.y}) {
                append_number(line, number);
                line += ',';
            }
            line.back() = ']';
        }
        line += ']';
    }
    return line + "]}";
}

void serve(Engine& engine) {
    constexpr std::string_view load = "{\"load\":";
    std::cout << greeting_of(engine.declaration()) << '\n' << std::flush;
    Scene scene;
    for (std::string line; std::getline(std::cin, line);) {
        if (line.starts_with(load)) {
            scene = parse_scene(line.substr(load.size(), line.size() - load.size() - 1), "load");
            engine.load(scene);
        } else if (const std::vector<double> n = numbers_in(line); line.starts_with("{\"set\"")) {
            engine.set(Index(n.at(0)), {n.at(1), n.at(2)}, {n.at(3), n.at(4)});
        } else {
            std::cout << answer(engine, int(n.at(0)), n.at(1)) << '\n' << std::flush;
        }
    }
}

}  // namespace

int main(int count, char** arguments) try {
    std::ios::sync_with_stdio(false);
    const auto engine = count == 2 ? engine_named(arguments[1]) : nullptr;
    if (!engine) throw InputError("usage: carom_test_host exact|step|mutant:NAME|lawful:STYLE");
    serve(*engine);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
