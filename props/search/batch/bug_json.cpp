#include <carom/props/search/batch/bug_json.hpp>

#include <carom/props/files/scene_file.hpp>
#include <carom/props/search/batch/finding_json.hpp>
#include <carom/props/search/batch/stored.hpp>
#include <carom/props/search/bugs/naming.hpp>

#include <fmt/format.h>

#include <sstream>

namespace carom {
namespace {

/// The place of a stored word among those that carom knows.
template <class Names, class Name = std::identity>
std::size_t place_of(const std::string& word, const Names& names, const Name& name = {}) {
    const auto found = std::find_if(names.begin(), names.end(),
                                    [&](const auto& entry) { return std::invoke(name, entry) == word; });
    if (found == names.end()) throw InputError(fmt::format("this carom doesn't know \"{}\"", word));
    return found - names.begin();
}

std::string to_text(Traits traits) {
    std::string text;
    for (std::size_t trait = 0; trait < trait_names.size(); ++trait) {
        if (traits.has(Trait(trait))) text.append(" ").append(trait_names[trait]);
    }
    return text;
}

Traits stored_traits(std::istringstream words) {
    Traits traits;
    for (std::string word; words >> word;) traits.add(Trait(place_of(word, trait_names)));
    return traits;
}

Traits stored_traits(const Json& text) { return stored_traits(std::istringstream(text.get<std::string>())); }

Json whole_finding_json(const Finding& finding) {
    Json json = finding_json(finding);
    json["signature"] = to_text(finding.signature);
    json["speed"] = finding.speed;
    json["excess"] = std::min(finding.excess, std::numeric_limits<double>::max());
    return json;
}

/// The parts of a diagnosis that a bug shows.
void add_shown(Json& json, const Diagnosis& diagnosis) {
    json["regardless"] = diagnosis.regardless;
    if (const auto& measured = diagnosis.measured) {
        json["measured"] = {
            {"quantity", measured->quantity}, {"declared", measured->declared}, {"seen", measured->seen}};
    }
    json["repeats"] = diagnosis.repeats;
    if (!diagnosis.shrunk.empty()) json["shrunk"] = diagnosis.shrunk;
}

Diagnosis stored_shown(const Json& json) {
    Diagnosis diagnosis{.finding = stored_finding(json),
                        .shrunk = json.value("shrunk", ""),
                        .repeats = json.at("repeats"),
                        .regardless = json.at("regardless")};
    if (json.contains("measured")) {
        const Json& measured = json.at("measured");
        diagnosis.measured = {measured.at("quantity"), measured.value("noun", ""), measured.at("declared"),
                              measured.at("seen"), stored_traits(measured.value("traits", Json("")))};
    }
    return diagnosis;
}

Json diagnosis_json(const Diagnosis& diagnosis) {
    Json json = whole_finding_json(diagnosis.finding);
    add_shown(json, diagnosis);
    json.update({{"text", scene_text(diagnosis.scene)},
                 {"needs", to_text(diagnosis.needs)},
                 {"when", Json::array()},
                 {"edge", diagnosis.speed},
                 {"alongside", diagnosis.alongside.bits}});
    if (diagnosis.cures) json["cures"] = *diagnosis.cures;
    for (const auto& [words, traits] : diagnosis.when) json["when"].push_back({words, to_text(traits)});
    if (diagnosis.measured) {
        json["measured"].update(
            {{"noun", diagnosis.measured->noun}, {"traits", to_text(diagnosis.measured->traits)}});
    }
    return json;
}

Diagnosis stored_diagnosis(const Json& json) {
    Diagnosis diagnosis = stored_shown(json);
    diagnosis.scene = parse_scene(json.at("text").get<std::string>(), "a bucket's scene");
    diagnosis.needs = stored_traits(json.at("needs"));
    for (const Json& entry : json.at("when")) {
        diagnosis.when.push_back({entry.at(0), stored_traits(entry.at(1))});
    }
    if (json.contains("cures")) diagnosis.cures = json.at("cures").get<std::vector<std::string>>();
    diagnosis.speed = json.at("edge");
    diagnosis.alongside.bits = json.at("alongside");
    return diagnosis;
}

}  // namespace

Json bugs_json(std::span<const Bug> bugs) {
    Json list = Json::array();
    for (const Bug& bug : bugs) {
        Json json{
            {"id", bug.id}, {"title", bug.title}, {"properties", Json::array()}, {"tables", bug.tables}};
        for (const Property property : bug.properties) json["properties"].push_back(name_of(property));
        if (!bug.file.empty()) json["scene"] = bug.file;
        json["when"] = conditions_of(bug.diagnosis);
        add_shown(json, bug.diagnosis);
        json["standing"] = standing_names[std::size_t(bug.standing)];
        if (!bug.family.empty()) json.update({{"family", bug.family}, {"seed", bug.seed}});
        json.update(finding_json(bug.diagnosis.finding));
        list.push_back(std::move(json));
    }
    return list;
}

Bug stored_bug(const Json& json) {
    Bug bug{.id = json.at("id"),
            .title = json.at("title"),
            .tables = json.at("tables"),
            .family = json.at("family"),
            .seed = json.at("seed"),
            .diagnosis = stored_shown(json),
            .file = json.at("scene"),
            .standing = Standing(place_of(json.at("standing"), standing_names))};
    for (const Json& words : json.at("when")) bug.diagnosis.when.push_back({words});
    for (const Json& name : json.at("properties")) bug.properties.push_back(stored_property(name));
    return bug;
}

std::string to_text(const Signature& signature) {
    return fmt::format("{} {}{}", info_of(signature.breach).name, site_names[std::size_t(signature.site)],
                       to_text(signature.traits));
}

Signature stored_signature(const std::string& text) {
    std::istringstream words(text);
    std::string breach, site;
    words >> breach >> site;
    return {Breach(place_of(breach, all_breaches, &BreachInfo::name)), Site(place_of(site, site_names)),
            stored_traits(std::move(words))};
}

Json buckets_json(const Buckets& buckets) {
    Json json = Json::object();
    for (const auto& [signature, bucket] : buckets) {
        Json entry{{"counts", {bucket.tables, bucket.opened, bucket.is_excused, bucket.slowest}}};
        if (bucket.diagnosis) {
            entry.update({{"family", bucket.family},
                          {"seed", bucket.seed},
                          {"finding", whole_finding_json(bucket.finding)},
                          {"diagnosis", diagnosis_json(*bucket.diagnosis)}});
        }
        json[to_text(signature)] = std::move(entry);
    }
    return json;
}

Buckets stored_buckets(const Json& json) {
    Buckets buckets;
    for (const auto& item : json.items()) {
        const Json& entry = item.value();
        const Json& counts = entry.at("counts");
        Bucket& bucket =
            buckets[stored_signature(item.key())] = {counts.at(0), counts.at(1), counts.at(2), counts.at(3)};
        if (!entry.contains("diagnosis")) continue;
        bucket.seed = entry.at("seed");
        bucket.family = entry.at("family");
        bucket.finding = stored_finding(entry.at("finding"));
        bucket.diagnosis = stored_diagnosis(entry.at("diagnosis"));
    }
    return buckets;
}

}  // namespace carom
