#include <carom/props/files/disk.hpp>
#include <carom/props/files/scene_file.hpp>
#include <carom/props/files/scene_shape.hpp>
#include <carom/props/files/text.hpp>
#include <carom/props/model/errors.hpp>
#include <carom/props/model/validity.hpp>

#include <fmt/format.h>
#include <rapidjson/encodedstream.h>
#include <rapidjson/error/en.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>

#include <charconv>

namespace carom {
namespace {

using scene_shape::Field;
using scene_shape::Slot;

std::string abridged(std::string_view text) {
    return printable(text.substr(0, 40)) + (text.size() > 40 ? "..." : "");
}

/// Takes the parser's events, and fills the scene. The capitalised names are RapidJSON's.
class SceneFiller : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, SceneFiller> {
  public:
    SceneFiller(Scene& scene, std::string_view source)
        : root_(scene_shape::slot_for(scene)), source_(source) {}

    bool RawNumber(const char* text, std::size_t size, bool /*copy*/) {
        const Slot slot = next_slot();
        double value = 0;
        if (std::from_chars(text, text + size, value).ec != std::errc{}) {
            refuse(abridged({text, size}) + " is too large or too small for a 64-bit number");
        }
        if (!slot.shape->number || !slot.shape->number(slot.target, value)) {
            unexpected(slot, abridged({text, size}));
        }
        return true;
    }

    bool String(const char* text, std::size_t size, bool /*copy*/) {
        const Slot slot = next_slot();
        if (!slot.shape->text) unexpected(slot, fmt::format("the text \"{}\"", abridged({text, size})));
        // The parser lets a lone \udc00 through.
        if (!is_utf8({text, size})) {
            refuse("the text holds half of a surrogate pair, which is no letter; remove it");
        }
        slot.shape->text(slot.target, {text, size});
        return true;
    }

    bool Bool(bool value) {
        const Slot slot = next_slot();
        if (!slot.shape->truth) unexpected(slot, value ? "true" : "false");
        slot.shape->truth(slot.target, value);
        return true;
    }

    bool Null() {
        const Field* field = open_.empty() ? nullptr : open_.back().field;
        if (!field || !field->unset) unexpected(next_slot(), "null");
        field->unset(open_.back().slot.target);
        return true;
    }

    bool StartArray() {
        const Slot slot = next_slot();
        if (!slot.shape->element) unexpected(slot, "a list");
        open_.push_back({slot});
        return true;
    }

    bool EndArray(std::size_t count) {
        const Slot slot = close().slot;
        if (slot.shape->pair && count < 2) unexpected(slot, fmt::format("a list of {}", count));
        return true;
    }

    bool StartObject() {
        const Slot slot = next_slot();
        if (slot.shape->fields.empty()) unexpected(slot, "an object");
        open_.push_back({slot});
        return true;
    }

    bool Key(const char* text, std::size_t size, bool /*copy*/) {
        const std::string_view key(text, size);
        Open& record = open_.back();
        const auto fields = record.slot.shape->fields;
        const auto found = std::ranges::find_if(fields, [&](auto& field) { return field.name == key; });
        if (found == fields.end()) refuse_key(key);
        record.field = &*found;
        if (record.seen.has(found - fields.begin())) refuse("the key appears twice; keep one");
        record.seen.add(found - fields.begin());
        return true;
    }

    bool EndObject(std::size_t /*count*/) {
        const Open record = close();
        const auto fields = record.slot.shape->fields;
        for (std::ptrdiff_t i = 0; i < std::ssize(fields); ++i) {
            if (fields[i].required && !record.seen.has(i)) {
                refuse(fmt::format("\"{}\" is missing; add it", fields[i].name));
            }
        }
        return true;
    }

  private:
    /// A list or an object that has begun and not ended.
    struct Open {
        Slot slot;
        std::size_t count = 0;
        const Field* field = nullptr;
        EnumSet<std::ptrdiff_t> seen;
    };

    Open close() {
        const Open last = open_.back();
        open_.pop_back();
        return last;
    }

    Slot next_slot() {
        if (open_.empty()) return root_;
        Open& outer = open_.back();
        if (outer.field) return outer.field->open(outer.slot.target);
        if (outer.slot.shape->pair && outer.count == 2) unexpected(close().slot, "a longer list");
        if (outer.count == max_list_length) {
            close();
            refuse(fmt::format("the list is longer than the limit of {}", with_commas(max_list_length)));
        }
        return outer.slot.shape->element(outer.slot.target, outer.count++);
    }

    [[noreturn]] void refuse(std::string_view cause) const {
        std::string place;
        for (const Open& outer : open_) {
            place +=
                outer.field ? fmt::format(".{}", outer.field->name) : fmt::format("[{}]", outer.count - 1);
        }
        throw InputError(
            fmt::format("{}: {}{}", source_, place.empty() ? "" : place.substr(1) + ": ", cause));
    }

    [[noreturn]] void unexpected(Slot slot, std::string_view found) const {
        refuse(fmt::format("expected {}, found {}", slot.shape->expected, found));
    }

    [[noreturn]] void refuse_key(std::string_view key) {
        std::vector<std::string_view> known;
        for (const Field& field : open_.back().slot.shape->fields) known.push_back(field.name);
        const std::string shown = abridged(key);
        const Field unknown{shown};
        open_.back().field = &unknown;
        refuse("unknown key; " + suggestion(key, known));
    }

    Slot root_;
    std::string_view source_;
    std::vector<Open> open_;
};

using AnyUnicode = rapidjson::AutoUTFInputStream<unsigned, rapidjson::MemoryStream>;

std::size_t line_at(std::string_view text, std::size_t offset) {
    rapidjson::MemoryStream bytes(text.data(), text.size());
    AnyUnicode letters(bytes);
    std::size_t line = 1;
    while (letters.Tell() < std::min(offset, text.size())) line += letters.Take() == '\n' ? 1 : 0;
    return line;
}

std::string_view syntax_cause(rapidjson::ParseErrorCode code, bool at_end) {
    if (code == rapidjson::kParseErrorStringInvalidEncoding) {
        return "The text is not Unicode. Save the file as UTF-8.";
    }
    if (at_end && code != rapidjson::kParseErrorDocumentEmpty) return "The file ends too soon.";
    if (code == rapidjson::kParseErrorValueInvalid) {
        return "Expected a finite number such as 0.5, text in double quotes, a list or an object.";
    }
    if (code == rapidjson::kParseErrorObjectMissName) return "Expected a key in straight double quotes.";
    return rapidjson::GetParseError_En(code);
}

}  // namespace

Scene parse_scene(std::string_view text, std::string_view source) {
    // RapidJSON's own conversion of numbers can be off by a bit, so they arrive as text.
    constexpr unsigned flags = rapidjson::kParseNumbersAsStringsFlag | rapidjson::kParseValidateEncodingFlag |
                               rapidjson::kParseCommentsFlag | rapidjson::kParseTrailingCommasFlag;
    Scene scene;
    SceneFiller filler(scene, source);
    rapidjson::MemoryStream bytes(text.data(), text.size());
    AnyUnicode letters(bytes);
    rapidjson::GenericReader<rapidjson::AutoUTF<unsigned>, rapidjson::UTF8<>> reader;
    rapidjson::ParseResult result = reader.Parse<flags>(letters, filler);
    const bool at_end = bytes.Tell() == text.size() && letters.Peek() == 0;
    // The parser takes a zero byte for the end.
    if (result && !at_end) result.Set(rapidjson::kParseErrorDocumentRootNotSingular, bytes.Tell());
    if (result.IsError()) {
        throw InputError(fmt::format("{}: line {}: broken JSON: {}", source, line_at(text, result.Offset()),
                                     syntax_cause(result.Code(), at_end)));
    }
    if (const auto flaw = find_flaw(scene)) {
        throw InputError(fmt::format("{}: {}: {}", source, flaw->place, flaw->cause));
    }
    return scene;
}

Scene read_scene_file(const std::filesystem::path& path) {
    return parse_scene(read_file(path, max_scene_bytes), path.string());
}

}  // namespace carom
