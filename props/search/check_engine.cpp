#include <carom/props/engines/outside/outside.hpp>
#include <carom/props/families/family.hpp>
#include <carom/props/files/failure_text.hpp>
#include <carom/props/files/scene_file.hpp>
#include <carom/props/files/text.hpp>
#include <carom/props/model/errors.hpp>
#include <carom/props/model/validity.hpp>
#include <carom/props/play.hpp>
#include <carom/props/search/check_engine.hpp>
#include <carom/props/search/shrink/shrink.hpp>

#include <fmt/format.h>

#include <ostream>

namespace carom {
namespace {

void require_sound(const Declaration& engine) {
    if (const auto why = why_absurd(engine)) throw InputError("The engine's declaration is wrong: " + *why);
}

void require_playable(const Scene& scene, const Declaration& engine) {
    if (const auto flaw = find_flaw(scene)) throw InputError(fmt::format("{}: {}", flaw->place, flaw->cause));
    if (const auto why = why_unplayable(scene, engine)) throw InputError(*why);
}

std::vector<const Family*> families_called(const std::vector<std::string>& names) {
    std::vector<const Family*> families;
    for (const std::string& name : names) {
        families.push_back(family_named(name));
        if (families.back() == nullptr) throw InputError(fmt::format("unknown family \"{}\"", name));
    }
    return families;
}

void add_outcome(EngineReport& report, const Outcome& outcome, const Scene& scene, std::string_view family,
                 std::uint64_t seed) {
    ++report.tables;
    for (const PropertyInfo& info : all_properties) {
        report.checked[info.property] += outcome.checked[info.property];
    }
    for (const Finding& finding : outcome.findings) {
        const auto known =
            std::find_if(report.faults.begin(), report.faults.end(), [&](const EngineFault& fault) {
                return fault.family == family && fault.finding.property == finding.property;
            });
        if (known != report.faults.end()) {
            ++known->count;
        } else {
            report.faults.push_back({std::string(family), seed, 1, scene, finding});
        }
    }
}

}  // namespace

EngineReport check_engine(Engine& engine, const CheckOptions& options) {
    require_sound(engine.declaration());
    if (options.table) require_playable(*options.table, engine.declaration());
    const Brief brief = brief_of(engine.declaration(), options.table, options.max_speed);
    const std::vector<const Family*> families = choose_families(families_called(options.families), brief);

    EngineReport report;
    if (options.check_setup) report.setup_mistake = check_setup(engine);
    if (report.setup_mistake) return report;
    Player player(engine);
    Scene scene;
    for (const Family* family : families) {
        for (std::uint64_t seed = options.first_seed; seed - options.first_seed < options.seeds; ++seed) {
            deal_table(*family, seed, brief, scene);
            const Outcome& outcome =
                player.play(scene, {.skip = options.skip, .rerun = reruns_in_batch(seed)});
            add_outcome(report, outcome, scene, family->name, seed);
        }
    }
    for (EngineFault& fault : report.faults) {
        if (!options.shrink) break;
        Shrunk small = shrink(fault.scene, fault.finding, engine,
                              {.skip = options.skip, .max_speed = brief.engine.max_speed});
        fault.scene = std::move(small.scene);
        fault.finding = std::move(small.finding);
    }
    return report;
}

EngineReport check_scene(Engine& engine, const Scene& scene, Skips skip) {
    require_sound(engine.declaration());
    require_playable(scene, engine.declaration());
    EngineReport report;
    add_outcome(report, play(scene, engine, {.skip = skip}), scene, "", 0);
    return report;
}

std::ostream& operator<<(std::ostream& out, const EngineReport& report) {
    if (report.setup_mistake) {
        return out << "The set-up check found a mistake in units or geometry. " << *report.setup_mistake
                   << "\nIf that is the bug that you are after, set CheckOptions::check_setup to false.\n";
    }
    if (report.faults.empty() && !report.passed()) out << "No check applied, which is not a pass.\n";
    Properties shown;
    for (const EngineFault& fault : report.faults) {
        const Property property = fault.finding.property;
        out << text_of(fault.finding,
                       fault.family.empty() ? "" : tables_text(fault.family, fault.count, {fault.seed}))
                   .whole()
            << '\n';
        if (!shown.has(property)) out << scene_text(fault.scene);
        shown.add(property);
    }
    return out << fmt::format("{} played, {}.\n", counted(report.tables, "table"),
                              counted(report.faults.size(), "finding"));
}

}  // namespace carom
