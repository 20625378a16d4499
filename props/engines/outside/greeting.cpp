#include <carom/props/engines/outside/greeting.hpp>
#include <carom/props/files/scene_file.hpp>
#include <carom/props/files/text.hpp>
#include <carom/props/model/errors.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace carom {
namespace {

using Greeting = nlohmann::ordered_json;

constexpr int protocol_version = 1;
constexpr int deepest_greeting = 16;
constexpr std::size_t longest_name = 200;
constexpr std::array<std::string_view, 11> greeting_keys{
    "carom",     "name",        "supports",        "max_speed",         "step", "tolerance", "table",
    "max_balls", "restitution", "one_restitution", "overlapping_starts"};
constexpr std::array<std::string_view, 8> tolerance_keys{
    "overlap", "precision", "bounce_threshold", "pocket", "skin", "sleep_speed", "sleep_time", "verlet"};

[[noreturn]] void refuse_part(std::string_view place, std::string_view cause) {
    throw InputError(fmt::format("{}: {}", place, cause));
}

void require_keys(const Greeting& object, std::string_view prefix, std::span<const std::string_view> known) {
    for (const auto& item : object.items()) {
        if (std::ranges::find(known, item.key()) != known.end()) continue;
        refuse_part(fmt::format("{}{}", prefix, item.key()), "unknown key; " + suggestion(item.key(), known));
    }
}

/// Serializers write a field that was never set as null.
const Greeting* part_of(const Greeting& object, const char* key) {
    const auto found = object.find(key);
    return found == object.end() || found->is_null() ? nullptr : &*found;
}

std::optional<double> number_in(const Greeting& object, const char* key, double least, double most) {
    const Greeting* const value = part_of(object, key);
    if (value == nullptr) return std::nullopt;
    if (!value->is_number() || value->get<double>() < least || value->get<double>() > most) {
        refuse_part(key, fmt::format("expected a number from {:g} to {:g}", least, most));
    }
    return value->get<double>();
}

bool flag_in(const Greeting& object, const char* key, bool usual) {
    const Greeting* const value = part_of(object, key);
    if (value != nullptr && !value->is_boolean()) refuse_part(key, "expected true or false");
    return value == nullptr ? usual : value->get<bool>();
}

RestitutionRange read_restitution(const Greeting& greeting) {
    const Greeting* const value = part_of(greeting, "restitution");
    const Greeting ends = value == nullptr     ? Greeting{0, 1}
                          : value->is_number() ? Greeting{*value, *value}
                                               : *value;
    if (!ends.is_array() || ends.size() != 2 || !ends[0].is_number() || !ends[1].is_number()) {
        refuse_part("restitution", "expected a number, or [least, most]");
    }
    return {ends[0], ends[1], flag_in(greeting, "one_restitution", false)};
}

Features read_supports(const Greeting& list) {
    if (!list.is_array()) refuse_part("supports", "expected a list of names");
    Features features;
    for (const Greeting& item : list) {
        const std::string name = item.is_string() ? item.get<std::string>() : item.dump();
        const auto* const found = std::ranges::find(feature_names, name);
        if (found == feature_names.end()) {
            refuse_part("supports",
                        fmt::format("unknown feature \"{}\"; {}", name, suggestion(name, feature_names)));
        }
        features.add(Feature(found - feature_names.begin()));
    }
    return features;
}

Tolerance read_tolerance(const Greeting& object) {
    if (!object.is_object()) refuse_part("tolerance", "expected an object");
    require_keys(object, "tolerance.", tolerance_keys);
    const Tolerance usual;
    // No engine is finer than a double, whatever it claims.
    const double finest = std::numeric_limits<double>::epsilon();
    return {
        .overlap = number_in(object, "overlap", 0, 2).value_or(usual.overlap),
        .precision = std::max(number_in(object, "precision", 0, 0.1).value_or(usual.precision), finest),
        .bounce_threshold = number_in(object, "bounce_threshold", 0, 1e12).value_or(usual.bounce_threshold),
        .pocket = number_in(object, "pocket", 0, 1).value_or(usual.pocket),
        .skin = number_in(object, "skin", 0, 1e12).value_or(0),
        .sleep_speed = number_in(object, "sleep_speed", 0, 1e12).value_or(0),
        .sleep_time = number_in(object, "sleep_time", 0, 1e12).value_or(0),
        .verlet = flag_in(object, "verlet", false)};
}

void read_table(const Greeting& table, Declaration& declared) {
    declared.table = parse_scene(table.dump(), "table");
    Scene& scene = *declared.table;
    if (scene.balls.empty()) refuse_part("table.balls", "expected at least one ball");
    // A game's step may be given in either place.
    if (!declared.step && table.contains("/physics/step"_json_pointer)) declared.step = scene.physics.step;
    scene.physics.step = declared.step.value_or(scene.physics.step);
}

Declaration read_parts(const Greeting& greeting) {
    const Greeting* const version = part_of(greeting, "carom");
    if (version == nullptr || *version != protocol_version) {
        refuse_part("carom", fmt::format("expected {}, the protocol version that this carom speaks",
                                         protocol_version));
    }
    require_keys(greeting, "", greeting_keys);
    const Greeting* const name = part_of(greeting, "name");
    if (name == nullptr || !name->is_string() || name->get<std::string>().empty()) {
        refuse_part("name", "expected the engine's name, as text");
    }
    Declaration declared;
    declared.name = printable(name->get<std::string>().substr(0, longest_name));
    if (const Greeting* list = part_of(greeting, "supports")) declared.supports = read_supports(*list);
    if (const Greeting* object = part_of(greeting, "tolerance")) declared.tolerance = read_tolerance(*object);
    declared.max_speed = number_in(greeting, "max_speed", 1e-9, 1e12).value_or(default_max_speed);
    declared.step = number_in(greeting, "step", 1e-6, 1);
    if (const auto most = number_in(greeting, "max_balls", 1, 1e9)) {
        if (*most != std::floor(*most)) refuse_part("max_balls", "expected a whole number");
        declared.max_balls = Index(*most);
    }
    declared.restitution = read_restitution(greeting);
    declared.overlapping_starts = flag_in(greeting, "overlapping_starts", true);
    if (const Greeting* table = part_of(greeting, "table")) read_table(*table, declared);
    if (const auto why = why_absurd(declared)) throw InputError(*why);
    return declared;
}

bool limit_depth(int depth, Greeting::parse_event_t /*event*/, Greeting& /*value*/) {
    if (depth > deepest_greeting) throw InputError("it is nested too deeply");
    return true;
}

}  // namespace

Declaration read_greeting(std::string_view text) {
    const auto refusal = [&](std::string_view cause) {
        constexpr std::size_t shown = 300;
        const std::string_view line = text.substr(0, text.find_last_not_of("\r\n") + 1);
        return RunError(fmt::format("The engine's greeting is wrong: {}\n  {}{}", cause,
                                    line.substr(0, shown), line.size() > shown ? "..." : ""));
    };
    try {
        return read_parts(Greeting::parse(text, limit_depth));
    } catch (const InputError& error) {
        throw refusal(error.what());
    } catch (const Greeting::exception& error) {
        const std::string_view cause = error.what();
        throw refusal(fmt::format("expected one line of JSON;{}", cause.substr(cause.find(']') + 1, 200)));
    }
}

std::string greeting_of(const Declaration& declaration) {
    Greeting greeting{
        {"carom", protocol_version}, {"name", declaration.name}, {"max_speed", declaration.max_speed}};
    greeting["supports"] = names_of(declaration.supports);
    const Tolerance& tolerance = declaration.tolerance;
    greeting["tolerance"] = {{"overlap", tolerance.overlap},
                             {"precision", tolerance.precision},
                             {"bounce_threshold", tolerance.bounce_threshold}};
    for (const auto& [key, value] : quirks_of(declaration)) {
        const std::size_t dot = key.find('.');
        (dot == key.npos ? greeting[key] : greeting["tolerance"][key.substr(dot + 1)]) =
            Greeting::parse(value);
    }
    if (declaration.step) greeting["step"] = *declaration.step;
    if (declaration.max_balls) greeting["max_balls"] = *declaration.max_balls;
    if (declaration.table) greeting["table"] = Greeting::parse(scene_line(*declaration.table));
    return greeting.dump();
}

}  // namespace carom
