#include <carom/props/files/parse.hpp>
#include <carom/props/search/batch/baseline.hpp>
#include <carom/props/search/batch/finding_json.hpp>
#include <carom/props/search/batch/stored.hpp>

#include <fmt/format.h>

#include <functional>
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
        if (!table.played) continue;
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
    const auto played =
        std::count_if(family.tables.begin(), family.tables.end(), std::mem_fn(&TableRecord::played));
    if (letters.size() != letters_in_mark * played ||
        letters.find_first_not_of(mark_letters) != std::string::npos) {
        throw InputError("its motion doesn't fit its seeds");
    }
    const char* next = letters.data();
    for (TableRecord& table : family.tables) {
        for (std::size_t i = 0; table.played && i < letters_in_mark; ++i) {
            table.mark |= std::uint32_t(mark_letters.find(*next++)) << (letter_bits * i);
        }
    }
}

/// The seeds of the chosen tables, as lines like "3 7..12 40".
std::vector<std::string> seed_lines(const FamilyBaseline& family, std::uint64_t first_seed,
                                    const std::function<bool(const TableRecord&)>& is_chosen) {
    const auto chosen = [&](std::size_t i) {
        return i < family.tables.size() && is_chosen(family.tables[i]);
    };
    std::vector<std::string> lines;
    for (std::size_t i = 0; i < family.tables.size(); ++i) {
        if (!chosen(i)) continue;
        const std::size_t start = i;
        while (chosen(i + 1)) ++i;
        if (lines.empty() || lines.back().size() >= line_length) lines.emplace_back();
        lines.back() += lines.back().empty() ? "" : " ";
        lines.back() +=
            i == start ? fmt::to_string(first_seed + i) : to_text({first_seed + start, first_seed + i});
    }
    return lines;
}

/// Calls `mark` on each table that such lines name.
void read_seed_lines(const Json& lines, SeedRange seeds, FamilyBaseline& family,
                     const std::function<void(TableRecord&)>& mark) {
    for (const Json& line : lines) {
        std::istringstream words(line.get<std::string>());
        for (std::string word; words >> word;) {
            const SeedRange run = !word.contains("..") ? parse_seeds(word + ".." + word) : parse_seeds(word);
            if (common(run, seeds) != run) throw InputError(fmt::format("{} is not among its seeds", word));
            for (std::uint64_t seed = run.first; seed <= run.last; ++seed) {
                mark(family.tables[seed - seeds.first]);
            }
        }
    }
}

Json family_baseline_json(const FamilyBaseline& family, const Baseline& baseline) {
    Json json{{"version", family.version}, {"applied", Json::object()}, {"findings", Json::object()}};
    for (const auto& [property, tables] : family.applied) {
        json["applied"][name_of(property).data()] =
            fmt::format("{} from seed {}", tables.count, tables.first.front());
    }
    for (const PropertyInfo& info : all_properties) {
        const auto failed = [&](const TableRecord& table) { return table.failed.has(info.property); };
        const auto lines = seed_lines(family, baseline.seeds.first, failed);
        if (!lines.empty()) json["findings"][info.name.data()] = lines;
    }
    const auto unplayed = seed_lines(family, baseline.seeds.first, std::not_fn(&TableRecord::played));
    if (!unplayed.empty()) json["unplayed"] = unplayed;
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
    FamilyBaseline family{json.at("version"),
                          std::vector<TableRecord>(baseline.seeds.size(), {.played = true})};
    read_seed_lines(json.value("unplayed", Json::array()), baseline.seeds, family,
                    [](TableRecord& table) { table.played = false; });
    for (const auto& entry : json.at("applied").items()) {
        family.applied[stored_property(entry.key())] = read_applied(entry.value());
    }
    for (const auto& entry : json.at("findings").items()) {
        const Property property = stored_property(entry.key());
        read_seed_lines(entry.value(), baseline.seeds, family,
                        [&](TableRecord& table) { table.failed.add(property); });
    }
    if (baseline.motion) read_marks(json.at("motion"), family);
    return family;
}

}  // namespace

Json known_bugs_json(const std::vector<KnownBug>& bugs) {
    Json list = Json::array();
    for (const auto& [id, title, tables, seeds, kinds] : bugs) {
        list.push_back(
            {{"id", id}, {"title", title}, {"tables", tables}, {"seeds", seeds}, {"kinds", kinds}});
    }
    return list;
}

std::optional<std::vector<KnownBug>> stored_known_bugs(const Json& holder) {
    if (!holder.contains("bugs")) return std::nullopt;
    std::vector<KnownBug> bugs;
    for (const Json& bug : holder.at("bugs")) {
        bugs.push_back({bug.at("id"), bug.at("title"), bug.at("tables"), bug.at("seeds"), bug.at("kinds")});
        if (bugs.back().seeds == 0) throw InputError("a bug was seen in no seeds");
    }
    return bugs;
}

std::string baseline_text(const Baseline& baseline) {
    Json json = new_document("baseline");
    json["settings"] = baseline.settings;
    json["seeds"] = range_json(baseline.seeds);
    json["motion"] = baseline.motion;
    if (baseline.bugs) json["bugs"] = known_bugs_json(*baseline.bugs);
    for (const auto& [name, family] : baseline.families) {
        json["families"][name] = family_baseline_json(family, baseline);
    }
    return json_text(json);
}

Baseline read_baseline(const std::filesystem::path& path) {
    Baseline baseline;
    read_document(path, "baseline", [&](const Json& json) {
        baseline = {json.at("settings"), stored_range(json.at("seeds")), json.at("motion")};
        baseline.bugs = stored_known_bugs(json);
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
