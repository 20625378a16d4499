#include <carom/props/search/bugs/diagnose.hpp>

#include <carom/props/process/interrupt.hpp>
#include <carom/props/reruns/rerun.hpp>
#include <carom/props/search/bugs/conditions.hpp>
#include <carom/props/search/bugs/constants.hpp>
#include <carom/props/search/bugs/kinship.hpp>
#include <carom/props/search/edit/variations.hpp>

namespace carom {
namespace {

/// An engine that draws on chance may need a few goes to fail again.
constexpr int confirming_plays = 3;
/// A wrong constant shows on fewer, and a crowd is slow to judge.
constexpr std::size_t most_balls_measured = 4;

/// Almost any one error is right for some value of some constant, so the value must hold at other speeds too,
/// and with the balls in reverse.
void measure_on(Shrinker& subject, Skips skip, Diagnosis& diagnosis) {
    if (subject.scene().balls.size() > most_balls_measured) return;
    const Judge::Terms terms{subject.engine().tolerance, subject.step(), skip};
    std::vector<Recording> motions;
    const auto record = [&](Scene scene) {
        Recording motion(std::move(scene), terms);
        const bool played =
            subject.try_out(motion.scene, {.skip = skip, .rerun = false, .recorder = &motion}).has_value();
        if (!played || !motion.is_whole()) return false;
        motions.push_back(std::move(motion));
        return true;
    };
    for (const double pace : {1.0, 0.7, 0.3, 0.1}) {
        Scene scene = at_pace(subject.scene(), pace);
        // Only a part of a swing tells a spring's stiffness from its length.
        if (pace < 1) scene.duration += (scene.springs.empty() ? 8 : 64) * subject.step();
        // A bounce that is missed may only be late.
        if (subject.finding().signature.breach == Breach::no_bounce) scene.duration *= 4;
        if (!record(std::move(scene))) break;
    }
    if (motions.size() < 2) return;
    if (subject.scene().balls.size() > 1) record(with_balls_reversed(motions.front().scene));
    measure(motions, subject.engine().table.has_value(), diagnosis);
}

}  // namespace

EnumSet<Mechanism> mechanisms_alongside(const Outcome& outcome, const Finding& finding, double step) {
    EnumSet<Mechanism> mechanisms;
    for (const auto* findings : {&outcome.findings, &outcome.others}) {
        for (const Finding& other : *findings) {
            mechanisms.add_if(
                info_of(other.signature.breach).mechanism,
                other.signature.site == finding.signature.site && other.time < finding.time + 1.5 * step);
        }
    }
    return mechanisms;
}

Diagnosis as_dealt(Diagnosis diagnosis, Scene table, const Finding& finding) {
    diagnosis.scene = std::move(table);
    diagnosis.finding = finding;
    diagnosis.shrunk.clear();
    return diagnosis;
}

Diagnosis at_first_sight(Scene scene, const Finding& finding) {
    const Site site = finding.signature.site;
    Traits needs;
    needs.add_if(Trait::wall, site == Site::wall);
    needs.add_if(Trait::pair, site == Site::ball);
    needs.add_if(Trait::pocket, site == Site::pocket);
    if (site == Site::crowd) needs = finding.signature.traits & Traits{Trait::wall, Trait::pair};
    return {.scene = std::move(scene), .finding = finding, .needs = needs};
}

Diagnosis diagnose(const Scene& table, const Finding& finding, const Declaration& engine,
                   const PlayScene& play, ShrinkOptions options) {
    options.keeps_kind = true;
    const Shrunk small = shrink(table, finding, engine, play, options);
    Diagnosis diagnosis = at_first_sight(small.scene, small.finding);
    diagnosis.shrunk = describe_shrinking(table, small.scene);
    // Each try would be a wait for the timeout.
    if (finding.property == Property::hang || interrupted()) return diagnosis;
    Shrinker subject(small.scene, small.finding, engine, play, options);
    find_conditions(subject, finding.signature.traits, diagnosis);
    if (const auto outcome = subject.try_out(small.scene, {.skip = options.skip, .rerun = false})) {
        diagnosis.alongside = mechanisms_alongside(*outcome, small.finding, subject.step());
        // A replay tells only of the first way in which a property fails.
        const Finding* first = find(*outcome, small.finding.property);
        if (first != nullptr && first->balls == small.finding.balls &&
            mechanism_of(first->signature) == mechanism_of(diagnosis)) {
            diagnosis.finding.message = first->message;
            diagnosis.finding.time = first->time;
        }
    }
    measure_on(subject, options.skip, diagnosis);
    return diagnosis;
}

Diagnosis diagnose(const Scene& table, const Finding& finding, const EngineSpec& engine,
                   ShrinkOptions options) {
    RemotePlayer player(engine);
    options.hangs = std::min(options.hangs, hangs_affordable(engine));
    const auto play = [&](const Scene& scene, const PlayOptions& how) { return player.play(scene, how); };
    const auto is_like = [&](const Finding& other) { return other.signature.is_like(finding.signature); };
    const auto is_same = [&](const Finding& other) { return other.signature == finding.signature; };
    const bool is_death = info_of(finding.signature.breach).mechanism == Mechanism::process;
    for (int attempt = 0; attempt < confirming_plays; ++attempt, player.restart()) {
        const Outcome outcome =
            play(table, {.skip = options.skip, .rerun = is_death || rerun_properties.has(finding.property)});
        const Finding* again = find_any(outcome, is_same);
        if (again == nullptr) again = find_any(outcome, is_like);
        // Its log holds nothing of earlier tables.
        if (again != nullptr) return diagnose(table, *again, player.declaration(), play, options);
    }
    return {.scene = table, .finding = finding, .repeats = false};
}

}  // namespace carom
