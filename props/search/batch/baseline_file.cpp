#include <carom/props/files/parse.hpp>
#include <carom/props/search/batch/baseline.hpp>
#include <carom/props/search/batch/stored.hpp>

#include <fmt/format.h>

#include <sstream>

namespace carom {
namespace {

constexpr std::string_view mark_letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
constexpr int letter_bits = 6;
constexpr std::size_t letters_in_mark = TableRecord::mark_bits / letter_bits;
constexpr std::size_t line_length = 96;

/// Lines of a fixed number of tables, so that a diff shows which ones changed.
std::vector<std::string> mark_lines(const FamilyBaseline& family) {
    std::vector<std::string> lines;
    for (const TableRecord& table : family.tables) {
        if (lines.empty() || lines.back().size() == line_length) lines.emplace_back();
        for (std::size_t i = 0; i < letters_in_mark; ++i) {
            lines.back() += mark_letters[(table.mark >> (letter_bits * i)) % mark_letters.size()];
        }
    }
    return lines;
}

void read_marks(const Json& lines, FamilyBaseline& family) {
    std::string letters;
    for (const Json& line : lines) letters += line.get<std::string>();
    if (letters.size() != letters_in_mark * family.tables.size() ||
        letters.find_first_not_of(mark_letters) != std::string::npos) {
        throw InputError("its motion doesn't fit its seeds");
    }
    for (std::size_t i = 0; i < letters.size(); ++i) {
        family.tables[i / letters_in_mark].mark |= std::uint32_t(mark_letters.find(letters[i]))
                                                   << (letter_bits * (i % letters_in_mark));
    }
}

/// The seeds that failed, as lines like "3 7..12 40".
std::vector<std::string> failure_lines(const FamilyBaseline& family, Property property,
                                       std::uint64_t first_seed) {
    const auto failed = [&](std::size_t i) {
        return i < family.tables.size() && family.tables[i].failed.has(property);
    };
    std::vector<std::string> lines;
    for (std::size_t i = 0; i < family.tables.size(); ++i) {
        if (!failed(i)) continue;
        const std::size_t start = i;
        while (failed(i + 1)) ++i;
        if (lines.empty() || lines.back().size() >= line_length) lines.emplace_back();
        lines.back() += lines.back().empty() ? "" : " ";
        lines.back() +=
            i == start ? fmt::to_string(first_seed + i) : to_text({first_seed + start, first_seed + i});
    }
    return lines;
}

void read_failures(const std::string& line, Property property, SeedRange seeds, FamilyBaseline& family) {
    std::istringstream words(line);
    for (std::string word; words >> word;) {
        const SeedRange run =
            word.find("..") == std::string::npos ? parse_seeds(word + ".." + word) : parse_seeds(word);
        if (common(run, seeds) != run) {
            throw InputError(fmt::format("the failing seed {} is not one of its seeds", word));
        }
        for (std::uint64_t seed = run.first; seed <= run.last; ++seed) {
            family.tables[seed - seeds.first].failed.add(property);
        }
        family.failed.add(property);
    }
}

Json family_baseline_json(const FamilyBaseline& family, const Baseline& baseline) {
    Json json{{"version", family.version}, {"applied", Json::object()}, {"findings", Json::object()}};
    for (const auto& [property, tables] : family.applied) {
        json["applied"][name_of(property).data()] =
            fmt::format("{} from seed {}", tables.count, tables.first.front());
    }
    for (const PropertyInfo& info : all_properties) {
        if (!family.failed.has(info.property)) continue;
        json["findings"][info.name.data()] = failure_lines(family, info.property, baseline.seeds.first);
    }
    if (baseline.motion) json["motion"] = mark_lines(family);
    return json;
}

SomeTables read_applied(const std::string& text) {
    constexpr std::string_view middle = " from seed ";
    const std::size_t at = text.find(middle);
    if (at == std::string::npos) {
        throw InputError(fmt::format("expected \"N from seed S\", found \"{}\"", text));
    }
    return {parse_whole(text.substr(0, at), 1, max_seed),
            {parse_whole(text.substr(at + middle.size()), 0, max_seed)}};
}

FamilyBaseline read_family_baseline(const Json& json, const Baseline& baseline) {
    FamilyBaseline family{json.at("version"), std::vector<TableRecord>(baseline.seeds.size())};
    for (const auto& entry : json.at("applied").items()) {
        family.applied[stored_property(entry.key())] = read_applied(entry.value());
    }
    for (const auto& entry : json.at("findings").items()) {
        for (const Json& line : entry.value()) {
            read_failures(line, stored_property(entry.key()), baseline.seeds, family);
        }
    }
    if (baseline.motion) read_marks(json.at("motion"), family);
    return family;
}

}  // namespace

std::string baseline_text(const Baseline& baseline) {
    Json json = new_document("baseline");
    json["settings"] = baseline.settings;
    json["seeds"] = range_json(baseline.seeds);
    json["motion"] = baseline.motion;
    for (const auto& [name, family] : baseline.families) {
        json["families"][name] = family_baseline_json(family, baseline);
    }
    return json_text(json);
}

Baseline read_baseline(const std::filesystem::path& path) {
    Baseline baseline;
    read_document(path, "baseline", [&](const Json& json) {
        baseline = {json.at("settings"), stored_range(json.at("seeds")), json.at("motion")};
        const Json& families = json.at("families");
        if (families.empty() || baseline.seeds.size() > max_baseline_tables / families.size()) {
            throw InputError("it has no tables, or too many");
        }
        for (const auto& entry : families.items()) {
            baseline.families[entry.key()] = read_family_baseline(entry.value(), baseline);
        }
    });
    return baseline;
}

}  // namespace carom
