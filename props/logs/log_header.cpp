#include <carom/props/logs/log_header.hpp>

#include <carom/props/engines/outside/greeting.hpp>
#include <carom/props/files/json.hpp>
#include <carom/props/files/scene_file.hpp>
#include <carom/props/files/text.hpp>
#include <carom/props/model/errors.hpp>

#include <fmt/format.h>

namespace carom {
namespace {

Declaration declared_in(Json declares) {
    if (declares.is_null()) declares = Json::object();
    if (!declares.is_object()) throw InputError("declares: expected an object");
    if (declares.contains("table")) {
        throw InputError("declares.table: a log's table is its scene; leave it out");
    }
    // A log is judged whatever it supports.
    declares.erase("supports");
    declares.emplace("carom", 1);
    declares.emplace("name", "log");
    try {
        return read_greeting(json_line(declares));
    } catch (const RunError& error) {
        const std::string_view message = error.what();
        const std::size_t cause = message.find(':');
        throw InputError(fmt::format("declares{}", message.substr(cause, message.find('\n') - cause)));
    }
}

}  // namespace

LoggedScene read_log_header(const std::string& line) {
    Json header = Json::parse(line, nullptr, false);
    if (header.is_discarded()) {
        throw InputError("the scene isn't strict JSON, in UTF-8 and with finite numbers");
    }
    if (header.contains("format") && header["format"] != 1) {
        throw InputError("format: expected 1; another needs a newer carom");
    }
    const bool traced = header["file"].is_string() && header["engine"].is_string();
    Json& scene = header["scene"];
    if (scene.is_null() && traced) {
        throw InputError(
            fmt::format("this trace is from before traces held their scene. Make a new one:\n  carom replay "
                        "{} --engine {} --trace NEW.jsonl",
                        shell_word(header.value("file", "")), shell_word(header.value("engine", ""))));
    }
    if (!scene.is_object()) {
        throw InputError("scene: expected the scene as an object, with its balls and walls");
    }
    // The log says what happened.
    for (const char* unused : {"shots", "duration", "expect"}) scene.erase(unused);
    scene["duration"] = 1e-6;
    LoggedScene logged{.scene = parse_scene(json_line(scene), "scene"), .header = line};
    logged.has_step = scene.contains("/physics/step"_json_pointer);
    logged.declared = declared_in(header["declares"]);
    logged.has_step |= logged.declared.step.has_value();
    logged.scene.physics.step = step_of(logged.scene, logged.declared);
    if (traced) logged.traced_from = header["engine"];
    return logged;
}

}  // namespace carom
