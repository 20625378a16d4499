// Looks for false alarms: carom_lawful_soak [TABLES [STYLE...]] plays that many tables on each lawful engine,
// and saves what fails in carom-out.
#include <carom/props/families/family.hpp>
#include <carom/props/files/disk.hpp>
#include <carom/props/files/scene_file.hpp>
#include <carom/props/search/check_engine.hpp>

#include <fmt/format.h>

#include "../lawful/style.hpp"

namespace {

using namespace carom;

bool soak(const lawful::Style& style, std::uint64_t tables) {
    const auto engine = lawful::make_engine(style);
    const auto families = std::count_if(
        all_families().begin(), all_families().end(),
        [&](const Family* family) { return runs_by_default(*family, {engine->declaration()}); });
    const EngineReport report =
        check_engine(*engine, {.seeds = (tables + families - 1) / families, .shrink = false});
    fmt::print("{}: {} tables in {} families, {} findings. {}\n", style.name, report.tables, families,
               report.faults.size(), report.setup_mistake.value_or(""));
    for (const EngineFault& fault : report.faults) {
        const std::string path = fmt::format("carom-out/{}-{}-{}-{}.json", style.name,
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
    const std::vector<std::string_view> chosen(arguments + std::min(count, 2), arguments + count);
    int played = 0;
    int failed = 0;
    for (const lawful::Style& style : lawful::all_styles()) {
        if (!chosen.empty() && std::find(chosen.begin(), chosen.end(), style.name) == chosen.end()) continue;
        ++played;
        if (!soak(style, tables)) ++failed;
    }
    return played > 0 && failed == 0 ? 0 : 1;
} catch (const std::exception& error) {
    std::puts(error.what());
    return 2;
}
