#include <carom/cli/commands/commands.hpp>
#include <carom/cli/options/options.hpp>
#include <carom/cli/output/terminal.hpp>
#include <carom/props/engines/mutants.hpp>
#include <carom/props/files/json.hpp>
#include <carom/props/files/text.hpp>
#include <carom/props/model/errors.hpp>

#include <fmt/format.h>

namespace carom {
namespace {

struct ListRequest {
    std::string topic;
    bool json = false;
};

/// For a mutant, the properties that fit its mistake.
void add_fitting_properties(Json& engine) {
    for (const Mutant& mutant : all_mutants()) {
        if (engine.value("name", "") != engine_name_of(mutant.name)) continue;
        engine["caught_by"] = names_of(mutant.caught_by);
    }
}

Json catalogue() {
    Json all;
    const auto add = [&](const char* topic, std::string_view name, std::string_view about) {
        all[topic].push_back({{"name", name}, {"about", about}});
    };
    for (const EngineKind& kind : engine_kinds()) add("engines", kind.name, kind.about);
    for (Json& engine : all["engines"]) add_fitting_properties(engine);
    for (const Family* family : all_families()) add("families", family->name, family->about);
    for (const PropertyInfo& info : all_properties) add("properties", info.name, info.fails_when);
    return all;
}

void print_topic(std::string heading, const Json& entries) {
    heading[0] = char(std::toupper(heading[0]));
    say(heading);
    std::size_t width = 0;
    for (const Json& entry : entries) width = std::max(width, entry.value("name", "").size());
    for (const Json& entry : entries) {
        say(fmt::format("  {:{}}  {}", entry.value("name", ""), width, entry.value("about", "")));
    }
}

Exit print_list(const ListRequest& request) {
    Json topics = catalogue();
    if (!request.topic.empty()) {
        constexpr std::array<std::string_view, 3> known{"engines", "families", "properties"};
        if (!topics.contains(request.topic)) {
            throw InputError(
                fmt::format("unknown topic \"{}\"; {}", request.topic, suggestion(request.topic, known)));
        }
        topics = {{request.topic, topics[request.topic]}};
    }
    if (request.json) {
        Json document{{"format", 1}};
        document.update(topics);
        print_raw(json_text(document));
        return Exit::held;
    }
    for (auto topic = topics.begin(); topic != topics.end(); ++topic) {
        if (topic != topics.begin()) say("");
        print_topic(topic.key(), topic.value());
    }
    return Exit::held;
}

}  // namespace

Command list_command() {
    const auto request = std::make_shared<ListRequest>();
    return {.name = "list",
            .about = "List the engines, families and properties",
            .options = {text_option("TOPIC", "TOPIC", "Only engines, families or properties", request->topic),
                        json_option(request->json)},
            .run = [request] { return print_list(*request); }};
}

}  // namespace carom
