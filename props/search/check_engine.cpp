#include <carom/props/engines/outside/outside.hpp>
#include <carom/props/families/family.hpp>
#include <carom/props/files/failure_text.hpp>
#include <carom/props/files/scene_file.hpp>
#include <carom/props/files/text.hpp>
#include <carom/props/model/errors.hpp>
#include <carom/props/model/validity.hpp>
#include <carom/props/play.hpp>
#include <carom/props/search/bugs/diagnose.hpp>
#include <carom/props/search/bugs/grouping.hpp>
#include <carom/props/search/bugs/naming.hpp>
#include <carom/props/search/check_engine.hpp>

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
        const auto known = std::ranges::find_if(report.faults, [&](const EngineFault& fault) {
            return fault.family == family && fault.finding.property == finding.property;
        });
        if (known != report.faults.end()) {
            ++known->count;
        } else {
            report.faults.push_back({std::string(family), seed, 1, scene, finding});
        }
    }
}

void give_faults_their_bugs(EngineReport& report, double max_speed) {
    for (EngineFault& fault : report.faults) {
        const Bug& bug = *bug_with(report.bugs, bucket_of(fault.finding, max_speed));
        fault.bug = bug.id;
        if (bug.family != fault.family || bug.diagnosis.finding.property != fault.finding.property) continue;
        fault.scene = bug.diagnosis.scene;
        fault.finding = bug.diagnosis.finding;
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
    if (options.check_setup) report.setup_doubt = doubt_setup(engine);
    Player player(engine);
    Buckets buckets;
    Scene scene;
    for (const Family* family : families) {
        for (std::uint64_t seed = options.first_seed; seed - options.first_seed < options.seeds; ++seed) {
            deal_table(*family, seed, brief, scene);
            const Outcome& outcome =
                player.play(scene, {.skip = options.skip, .rerun = reruns_in_batch(seed)});
            add_outcome(report, outcome, scene, family->name, seed);
            add_findings(buckets, outcome, family->name, seed, brief.engine.max_speed);
        }
    }
    const auto play = [&](const Scene& candidate, const PlayOptions& how) {
        return player.play(candidate, how);
    };
    report.bugs = find_bugs(buckets, [&](const Bucket& bucket) {
        const Scene table = deal_table(*family_named(bucket.family), bucket.seed, brief);
        Diagnosis diagnosis = diagnose(table, bucket.finding, engine.declaration(), play,
                                       {.skip = options.skip, .max_speed = brief.engine.max_speed});
        return options.shrink ? diagnosis : as_dealt(std::move(diagnosis), table, bucket.finding);
    });
    accept(report.bugs, options.accept);
    give_faults_their_bugs(report, brief.engine.max_speed);
    return report;
}

EngineReport check_scene(Engine& engine, const Scene& scene, Skips skip) {
    require_sound(engine.declaration());
    require_playable(scene, engine.declaration());
    EngineReport report;
    const Outcome outcome = play(scene, engine, {.skip = skip});
    add_outcome(report, outcome, scene, "", 0);
    Buckets buckets;
    add_findings(buckets, outcome, "", 0, infinity);
    report.bugs = find_bugs(buckets, [&](const Bucket& bucket) {
        Diagnosis diagnosis = at_first_sight(scene, bucket.finding);
        diagnosis.alongside = mechanisms_alongside(outcome, bucket.finding, scene.physics.step);
        return diagnosis;
    });
    give_faults_their_bugs(report, infinity);
    return report;
}

std::ostream& operator<<(std::ostream& out, const EngineReport& report) {
    if (report.setup_mistake) {
        return out << "The set-up check found a mismatch in units or geometry. " << *report.setup_mistake
                   << "\nIf the engine is at fault, set CheckOptions::check_setup to false.\n";
    }
    if (report.faults.empty() && !report.passed()) out << "No check applied, which is not a pass.\n";
    if (report.setup_doubt) out << "The set-up check found a mismatch. " << *report.setup_doubt << '\n';
    const std::string tables = counted(report.tables, "table");
    for (std::size_t i = 0; i < report.bugs.size(); ++i) {
        const Bug& bug = report.bugs[i];
        const FailureText text =
            text_of(report.bugs, i, tables,
                    bug.family.empty() ? "" : "Found in " + tables_text(bug.family, 1, {bug.seed}));
        out << (bug.fails() ? text.whole() + '\n' + scene_text(bug.diagnosis.scene) : text.headline + '\n');
    }
    return out << fmt::format("{} played, {}.\n", tables, counted(report.bugs.size(), "bug"));
}

}  // namespace carom
