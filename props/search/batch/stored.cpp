#include <carom/props/search/batch/stored.hpp>

#include <fmt/format.h>

namespace carom {
namespace {

constexpr std::size_t max_document_bytes = std::size_t{256} << 20;
constexpr int max_document_depth = 16;

Json parse_document(const std::string& text) {
    return Json::parse(text, [](int depth, Json::parse_event_t, const Json&) {
        if (depth > max_document_depth) throw InputError("it is nested too deeply");
        return true;
    });
}

}  // namespace

Json new_document(std::string_view kind) {
    return {{"format", results_format}, {"generator", "carom"}, {"kind", kind}};
}

void read_document(const std::filesystem::path& path, std::string_view kind,
                   const std::function<void(const Json&)>& take) {
    const std::string text = read_file(path, max_document_bytes);
    const auto refusal = [&](std::string_view cause) {
        return InputError(fmt::format("{}: cannot read the {}: {}", path.string(), kind, cause));
    };
    try {
        const Json document = parse_document(text);
        if (!document.is_object() || document.value("kind", "") != kind) {
            throw InputError("the file is something else");
        }
        if (document.at("format") != results_format) throw InputError("its format needs a newer carom");
        take(document);
    } catch (const InputError& error) {
        throw refusal(error.what());
    } catch (const Json::exception& error) {
        const std::string_view message = error.what();
        throw refusal(message.substr(message.find(' ') + 1, 200));  // Without the library's tag.
    }
}

Property stored_property(const std::string& name) {
    if (const auto property = property_named(name)) return *property;
    throw InputError(fmt::format("this carom has no property \"{}\"", name));
}

Json range_json(SeedRange seeds) {
    if (seeds.size() == 0) return nullptr;
    return {{"first", seeds.first}, {"last", seeds.last}};
}

SeedRange stored_range(const Json& json) {
    if (json.is_null()) return {};
    const SeedRange seeds{json.at("first"), json.at("last")};
    if (seeds.size() == 0 || seeds.last > max_seed) throw InputError("its range of seeds is impossible");
    return seeds;
}

}  // namespace carom
