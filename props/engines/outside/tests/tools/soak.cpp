// Looks for false alarms: carom_lawful_soak [TABLES [STYLE...]] plays that many tables on each lawful engine,
// and saves what fails in carom-out. STYLE@60 runs at 60 frames a second, and @60 is every style at that
// rate.
#include <carom/props/families/family.hpp>
#include <carom/props/files/disk.hpp>
#include <carom/props/files/scene_file.hpp>
#include <carom/props/search/check_engine.hpp>

#include <fmt/format.h>

#include "../lawful/style.hpp"

namespace {

using namespace carom;

bool soak(const std::string& name, std::uint64_t tables) {
    const auto engine = lawful::make_engine(lawful::style_named(name).value());
    const auto families = std::count_if(
        all_families().begin(), all_families().end(),
        [&](const Family* family) { return runs_by_default(*family, {engine->declaration()}); });
    const EngineReport report =
        check_engine(*engine, {.seeds = (tables + families - 1) / families, .shrink = false});
    fmt::print("{}: {} tables in {} families, {} findings. {}\n", name, report.tables, families,
               report.faults.size(), report.setup_mistake.value_or(""));
    for (const EngineFault& fault : report.faults) {
        const std::string path = fmt::format("carom-out/{}-{}-{}-{}.json", name,
                                             name_of(fault.finding.property), fault.family, fault.seed);
        write_file(path, scene_text(fault.scene));
        fmt::print("  {} x{}: {}\n", path, fault.count, fault.finding.message);
    }
    std::fflush(stdout);
    return report.passed();
}

}  // namespace

int main(int count, char** arguments) try {
    const std::uint64_t tables = count > 1 ? std::stoull(arguments[1]) : 20000;
    std::vector<std::string> names;
    for (const std::string& word : count > 2 ? std::vector<std::string>(arguments + 2, arguments + count)
                                             : std::vector<std::string>{""}) {
        if (!word.empty() && word.front() != '@') {
            names.push_back(word);
            continue;
        }
        for (const lawful::Style& style : lawful::all_styles()) {
            names.push_back(std::string(style.name) + word);
        }
    }
    return std::count_if(names.begin(), names.end(),
                         [&](const std::string& name) { return !soak(name, tables); }) == 0
               ? 0
               : 1;
} catch (const std::exception& error) {
    std::puts(error.what());
    return 2;
}
