#include <carom/cli/commands/commands.hpp>
#include <carom/cli/options/options.hpp>
#include <carom/cli/options/setup_check.hpp>
#include <carom/cli/output/command_line.hpp>
#include <carom/cli/output/terminal.hpp>
#include <carom/cli/results/search_report.hpp>
#include <carom/props/files/text.hpp>
#include <carom/props/search/bugs/diagnose.hpp>
#include <carom/props/search/edit/rounding.hpp>
#include <carom/props/search/limits/limit.hpp>

#include <fmt/format.h>

namespace carom {
namespace {

struct LimitsRequest {
    EngineSpec engine;
    Skips skip;
    TableChoice tables;
    std::optional<SeedRange> seeds;
    unsigned jobs = 1;
    bool no_setup_check = false;
    Destinations to;
};

std::string level_text(const Axis& axis, double level) {
    if (axis.name == "step") return fmt::format("1/{:.4g} s", 1 / level);
    return fmt::format("{:.7g}{}", rounded(level, 4), axis.name == "speed" ? " units/s" : " to 1");
}

std::string verdict_on(const Axis& axis, const Limit& limit) {
    if (!limit.held) {
        return "held at no level, so the fault below is not a matter of " + std::string(axis.name);
    }
    return fmt::format("held up to {}{}, on {}", level_text(axis, *limit.held),
                       limit.beyond ? "" : ", the most tried", counted(limit.tables, "table"));
}

/// Returns whether the engine holds for what it declares.
bool report_limit(const Axis& axis, const Limit& limit, const LimitsRequest& request, SearchReport& report) {
    if (limit.tables == 0 && !limit.beyond) {
        throw InputError(fmt::format("no check applied at any {}, which is not a pass", axis.name));
    }
    const bool sound = limit.held && *limit.held >= axis.declared;
    const std::string headline = fmt::format("{:12}{}", axis.name, verdict_on(axis, limit));
    say(headline, sound ? Tone::good : Tone::bad);
    if (sound) report.held(axis.name);
    Json entry{{"declared", axis.declared},
               {"held", limit.held ? Json(*limit.held) : Json()},
               {"tables", limit.tables},
               {"beyond", nullptr}};
    if (limit.beyond) {
        const auto& [scene, finding, plays] = *limit.beyond;
        const std::filesystem::path file = report.save(scene, finding, fmt::format("{}-limit", axis.name));
        const SavedFailure failure{finding,
                                   fmt::format("The smallest scene found has {}.", size_in_words(scene)),
                                   file, command_line("replay", file, request.engine, request.skip)};
        say(fmt::format("  It failed {} at {}{}.", name_of(finding.property),
                        level_text(axis, axis.measure(scene)),
                        sound ? "" : ", and should hold up to " + level_text(axis, axis.declared)));
        (entry["beyond"] = json_of(failure))["level"] = axis.measure(scene);
        // Every engine has a limit. Only one below what it declares is a finding.
        if (sound) say(failure.text().details());
        if (!sound) report.failed_quietly(axis.name, headline, failure)["limit"] = axis.name;
    }
    report.json["limits"][std::string(axis.name)] = entry;
    return sound;
}

/// One bug often fails every limit. `failures` are in the order of the report's findings.
void report_bugs(const std::vector<Shrunk>& failures, const LimitsRequest& request, double max_speed,
                 SearchReport& report) {
    Buckets buckets;
    for (std::size_t i = 0; i < failures.size(); ++i) {
        add_findings(buckets, {.findings = {failures[i].finding}}, "", i, infinity);
    }
    std::vector<Bug> bugs = find_bugs(buckets, [&](const Bucket& bucket) {
        return diagnose(failures[bucket.seed].scene, bucket.finding, request.engine,
                        {.skip = request.skip, .max_speed = max_speed});
    });
    std::vector<Case> cases;
    for (Bug& bug : bugs) {
        bug.file = report.save(bug.diagnosis.scene, bug.diagnosis.finding, "limit");
        cases.push_back(case_of(bugs, cases.size(), counted(report.json["limits"].size(), "limit"),
                                command_line("replay", bug.file, request.engine, request.skip)));
    }
    for (std::size_t i = 0; i < failures.size(); ++i) {
        report.json["findings"][i]["bug"] = bug_with(bugs, failures[i].finding.signature)->id;
    }
    report.add_bugs(bugs, std::move(cases));
}

Exit find_limits(const LimitsRequest& request) {
    SearchReport report("limits", request.engine.name, request.to);
    const Declaration engine = meet_engine(request.engine, !request.no_setup_check);
    RemotePlayer player(request.engine);
    LimitSearch search{
        .brief = brief_for(request.tables, engine), .skip = request.skip, .jobs = request.jobs};
    search.families = choose_families(request.tables.families, search.brief, request.tables.left_out);
    const std::uint64_t tables = is_builtin(request.engine) ? 5000 : 1000;
    search.seeds = request.seeds.value_or(SeedRange{1, (tables - 1) / search.families.size() + 1});
    if (search.seeds.last == max_seed) {
        throw InputError("--seeds: give a last seed, since every level plays them all");
    }
    report.json["seeds"] = to_text(search.seeds);
    say(fmt::format(
        "Each limit is found with the other two as the tables have them; shots go up to {:g} units/s.",
        search.brief.engine.max_speed));
    std::vector<Shrunk> failures;
    for (const Axis& axis : axes_for(search.brief)) {
        say("");
        if (axis.fixed) {
            say(fmt::format("{:12}not varied. {}", axis.name, *axis.fixed), Tone::warning);
            report.json["limits"][std::string(axis.name)] = {{"fixed", *axis.fixed}};
            report.skipped(axis.name, *axis.fixed);
            continue;
        }
        search.on_level = [&](double level) {
            show_progress(fmt::format("Trying {} {}", axis.name, level_text(axis, level)));
        };
        const Limit limit = find_limit(axis, search, player);
        if (!report_limit(axis, limit, request, report) && limit.beyond) failures.push_back(*limit.beyond);
    }
    report_bugs(failures, request, search.brief.engine.max_speed, report);
    return report.finish(fmt::format("{} {} what it declares", request.engine.name,
                                     report.json["findings"].empty() ? "holds for" : "falls short of"));
}

}  // namespace

Command limits_command() {
    const auto request = std::make_shared<LimitsRequest>();
    Option seeds = seeds_option(request->seeds);
    seeds.help =
        "The seeds to play at each level (default: about 5,000 tables, or 1,000 on an outside engine)";
    return {.name = "limits",
            .about = "Find the speed, step and mass ratio up to which an engine holds",
            .examples =
                "  carom limits --engine step\n"
                "  carom limits --engine 'exec:node my-engine.js' --table my-table.json    on your own walls",
            .options = {engine_option(request->engine), timeout_option(request->engine),
                        family_option(request->tables), skip_family_option(request->tables),
                        table_option(request->tables), seeds, max_speed_option(request->tables),
                        skip_option(request->skip), no_setup_check_option(request->no_setup_check),
                        jobs_option(request->jobs), out_option(request->to.out),
                        json_option(request->to.json), junit_option(request->to.junit)},
            .run = [request] { return find_limits(*request); }};
}

}  // namespace carom
