#include <carom/props/search/bugs/naming.hpp>

#include <carom/props/files/text.hpp>
#include <carom/props/search/bugs/kinship.hpp>
#include <carom/props/search/edit/rounding.hpp>

#include <fmt/ranges.h>

namespace carom {
namespace {

/// "a, b and c".
std::string listed(const std::vector<std::string>& items) {
    if (items.size() == 1) return items.front();
    return fmt::format("{} and {}", fmt::join(items.begin(), items.end() - 1, ", "), items.back());
}

std::string_view what_is_met(const Diagnosis& diagnosis) {
    const Site site = diagnosis.finding.signature.site;
    const Traits needs = diagnosis.needs;
    if (site == Site::pocket) return "pockets";
    if (diagnosis.at_balls_and_walls) return "walls and each other";
    if (site == Site::ball || (site != Site::wall && !needs.has(Trait::wall))) return "each other";
    if (needs.has(Trait::walls)) return "joints between walls";
    if (needs.has(Trait::corner)) {
        return needs.has(Trait::bar)   ? "the ends of bars"
               : needs.has(Trait::box) ? "the corners of boxes"
                                       : "corners";
    }
    return needs.has(Trait::bar) ? "bars" : needs.has(Trait::box) ? "boxes" : "walls";
}

/// "2% too low", "3 times too high".
std::string how_far_off(const Measured& measured, std::string_view less, std::string_view more) {
    const double ratio = measured.seen / measured.declared;
    if (ratio >= 2) return fmt::format("{:.3g} times too {}", ratio, more);
    return fmt::format("{:g}% too {}", rounded(100 * std::abs(ratio - 1), 2), ratio < 1 ? less : more);
}

std::string title_by_constant(const Diagnosis& diagnosis, const Measured& measured) {
    if (measured.declared == 0 || measured.seen == 0) {
        return fmt::format("{} is {:g} where it should be {:g}", measured.noun, measured.seen,
                           measured.declared);
    }
    if (measured.quantity.ends_with("restitution")) {
        return fmt::format("Balls leave {} {}", what_is_met(diagnosis),
                           how_far_off(measured, "slowly", "fast"));
    }
    return fmt::format("{} is {}", measured.noun, how_far_off(measured, "low", "high"));
}

/// The first need that a reader wouldn't take for granted, to end a title with.
std::string_view chief_need(Traits needs) {
    constexpr std::array<std::pair<Trait, std::string_view>, 15> phrases{
        {{Trait::sunk, " once one has sunk"},
         {Trait::far, " far from the origin"},
         {Trait::many, " when there are many"},
         {Trait::shot, " after a shot"},
         {Trait::damping, " on a damped spring"},
         {Trait::spring, " on a spring"},
         {Trait::stop_speed, " with a stop speed"},
         {Trait::thrust, " under thrust"},
         {Trait::gravity, " under gravity"},
         {Trait::deceleration, " under deceleration"},
         {Trait::drag, " under drag"},
         {Trait::masses, " when their masses differ"},
         {Trait::radii, " when their radii differ"},
         {Trait::overlap, " when they start overlapping"},
         {Trait::crowd, " in a crowd"}}};
    const auto* found =
        std::ranges::find_if(phrases, [&](const auto& phrase) { return needs.has(phrase.first); });
    return found == phrases.end() ? "" : found->second;
}

}  // namespace

std::string id_of(const Diagnosis& diagnosis) {
    if (!diagnosis.repeats) return "determinism-history";
    const Signature& signature = diagnosis.finding.signature;
    const BreachInfo& info = info_of(signature.breach);
    // A wrong normal spoils the rebound too, and either may be the example.
    const bool is_askew =
        mechanism_of(signature) == Mechanism::rebound && diagnosis.alongside.has(Mechanism::direction);
    const Mechanism mechanism = is_askew ? Mechanism::direction : mechanism_of(signature);
    if (mechanism == Mechanism::process) return std::string(name_of(info.property));
    if (diagnosis.measured && diagnosis.measured->traits.empty()) {
        return "impact-" + diagnosis.measured->quantity;
    }
    constexpr std::array<std::string_view, 10> stems{
        "",         "finite",      "free-flight",        "free-flight-sinking",
        "missed{}", "momentum",    "impact{}-direction", "impact{}-rebound",
        "push{}",   "impact-crowd"};
    Traits needs = diagnosis.needs;
    if (diagnosis.measured) needs = needs | diagnosis.measured->traits;
    // What a fast ball happens to skip differs from seed to seed.
    const bool skips =
        mechanism == Mechanism::detection && needs.has(Trait::fast) && signature.site != Site::pocket;
    const std::string_view site = skips                            ? ""
                                  : signature.site == Site::pocket ? "-ball-pocket"
                                  : signature.site == Site::ball   ? "-ball-ball"
                                  : needs.has(Trait::wall)         ? "-ball-wall"
                                                                   : "-ball-ball";
    std::string id = mechanism == Mechanism::aftermath
                         ? std::string(name_of(info.property))
                         : fmt::format(fmt::runtime(stems[std::size_t(mechanism)]), site);
    // Which other bodies its scene has, and the like, differs from one example to the next.
    Traits lasting = telling_needs({.needs = needs}) - Traits{Trait::fast};
    lasting.add_if(Trait::fast, needs.has(Trait::fast) &&
                                    (mechanism == Mechanism::flight || mechanism == Mechanism::detection));
    // A corner only magnifies a difference between two runs.
    if (rerun_properties.has(info.property)) lasting = lasting - Traits{Trait::corner, Trait::bar};
    if (needs.has(Trait::pocket)) lasting.remove(Trait::sunk);
    // Friction only brings a ball down to the stop speed.
    if (needs.has(Trait::stop_speed)) lasting = lasting - Traits{Trait::drag, Trait::deceleration};
    lasting.add_if(Trait::masses, needs.has(Trait::masses) && mechanism == Mechanism::exchange);
    lasting.add_if(Trait::walls,
                   needs.has(Trait::walls) && signature.site == Site::wall && !is_symptom(mechanism));
    lasting.add_if(Trait::wall, needs.has(Trait::wall) && mechanism == Mechanism::flight);
    needs = signature.site == Site::pocket ? lasting - Traits{Trait::pocket} : lasting;
    for (std::size_t trait = 0; trait < trait_names.size(); ++trait) {
        if (needs.has(Trait(trait))) id.append("-").append(trait_names[trait]);
    }
    return id;
}

std::string title_of(const Diagnosis& diagnosis) {
    if (!diagnosis.repeats) return "The engine depends on earlier tables, or on chance";
    const Signature& signature = diagnosis.finding.signature;
    if (signature.breach == Breach::crashes) return "The engine crashes";
    if (signature.breach == Breach::hangs) return "The engine hangs";
    const bool is_dead_stop = diagnosis.measured && diagnosis.measured->quantity.ends_with("restitution") &&
                              diagnosis.measured->seen == 0;
    if (diagnosis.measured && !is_dead_stop) {
        const Traits others =
            diagnosis.needs - diagnosis.measured->traits - Traits{Trait::radii, Trait::overlap};
        return title_by_constant(diagnosis, *diagnosis.measured) +
               std::string(signature.breach == Breach::wrong_size ? "" : chief_need(others));
    }
    std::string_view need = chief_need(diagnosis.needs);
    if (signature.site == Site::nothing && need.empty() && mechanism_of(signature) == Mechanism::flight) {
        need = diagnosis.needs.has(Trait::corner) ? ", near a corner"
               : diagnosis.needs.has(Trait::wall) ? ", near a wall"
                                                  : "";
    }
    const bool over_pockets = signature.site == Site::pocket;
    return fmt::format(
        "{} {}{}",
        diagnosis.needs.has(Trait::fast)   ? "Fast balls"
        : diagnosis.needs.has(Trait::slow) ? "Slow balls"
                                           : "Balls",
        over_pockets ? "cross pockets without sinking"
                     : fmt::format(fmt::runtime(info_of(signature.breach).words), what_is_met(diagnosis)),
        need);
}

std::vector<std::string> conditions_of(const Diagnosis& diagnosis) {
    std::vector<std::string> when;
    for (const Condition& condition : diagnosis.when) when.push_back(condition.words);
    const double speed = rounded(diagnosis.speed, 3);
    if (diagnosis.needs.has(Trait::fast)) {
        when.insert(when.begin() + 1, fmt::format("a speed of about {:.10g} or more", speed));
    }
    if (diagnosis.needs.has(Trait::slow)) {
        when.insert(when.begin() + 1, fmt::format("a speed of about {:.10g} or less", speed));
    }
    return when;
}

FailureText text_of(std::span<const Bug> bugs, std::size_t place, std::string_view whole,
                    std::string command) {
    const Bug& bug = bugs[place];
    const Diagnosis& diagnosis = bug.diagnosis;
    std::string note;
    if (const auto& measured = diagnosis.measured) {
        note = fmt::format("The motion is right for {} {:g}, where the scene has {:g}.\n", measured->quantity,
                           measured->seen, measured->declared);
    }
    if (const auto when = conditions_of(diagnosis); !when.empty()) {
        note += fmt::format("It needs {}.\n", fmt::join(when, "; "));
    }
    if (!diagnosis.regardless.empty()) {
        note += "It fails at any " + listed(diagnosis.regardless) + " that was tried.\n";
    }
    if (!diagnosis.repeats) note += "This did not repeat in a new process.\n";
    std::vector<std::string_view> properties;
    for (const Property property : bug.properties) properties.push_back(name_of(property));
    note += fmt::format("Fails {} on {} of {}. Id: {}", fmt::join(properties, ", "), with_commas(bug.tables),
                        whole, bug.id);
    FailureText text = text_of(diagnosis.finding, "", note, std::move(command));
    text.headline = fmt::format("BUG {} of {}   {}", place + 1, bugs.size(), bug.title);
    if (bug.standing == Standing::grown) text.headline += ", on far more tables than in the baseline";
    if (bug.fails()) return text;
    return {fmt::format("{} {}   {}, on {} of {}", bug.standing == Standing::known ? "KNOWN" : "ACCEPTED",
                        bug.id, bug.title, with_commas(bug.tables), whole)};
}

}  // namespace carom
