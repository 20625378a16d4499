#include <carom/core/broadphase/surroundings.hpp>
#include <carom/props/families/family.hpp>
#include <carom/props/observe/judge.hpp>
#include <carom/props/tests/lawful_play.hpp>

// Fat boxes and skimming only spare work, so they must change no verdict.
namespace carom {
namespace {

/// The same scene, made large by specks that no ball reaches.
Scene with_fat_boxes(Scene scene) {
    const Vec2 far = scene.balls.front().position + 1e9 * Vec2{scene.balls.front().radius, 0};
    while (is_small(scene)) scene.bars.push_back({far, far});
    return scene;
}

std::vector<std::string> messages_of(const Outcome& outcome) {
    std::vector<std::string> messages;
    for (const Finding& finding : outcome.findings) messages.push_back(finding.message);
    return messages;
}

TEST(FatBoxes, EveryFamilyStaysLawfulAndAShortSceneEndsTheSame) {
    const auto engine = make_exact_engine();
    for (const Family* family : all_families()) {
        for (std::uint64_t seed = 1; seed <= 30; ++seed) {
            SCOPED_TRACE(std::string(family->name) + " " + std::to_string(seed));
            const Scene scene = deal_table(*family, seed, {engine->declaration()});
            const Outcome gridded = play_lawfully(with_fat_boxes(scene), {.rerun = false});
            if (family->name != "pool") continue;
            EXPECT_EQ(gridded.collisions, play_lawfully(scene).collisions);
        }
    }
}

TEST(FatBoxes, BallThatPassesThroughAnotherIsSeenAtAnySpeedAndSize) {
    // It hits only what it would overlap by a millionth of their radii, and these graze by a tenth of that.
    const auto engine = make_builtin_engine("mutant:misses-grazes");
    for (const double speed : {30.0, 1e3, 1e5}) {
        for (const double radius : {0.1, 12.0, 900.0}) {
            for (const double drift : {0.0, -1.0}) {
                const double beside = (12 + radius) * (1 - 1e-7);
                const Scene scene{
                    .balls = {{{speed / 2, beside}, radius, {drift, 0}}, {{-1000, 0}, 12, {speed, 0}}},
                    .duration = 50};
                EXPECT_NE(find(play(with_fat_boxes(scene), *engine), Property::overlap), nullptr)
                    << speed << " " << radius << " " << drift;
            }
        }
    }
}

/// Judges each frame alone, with a span that differs in its last bit from the one before, so that none is
/// skimmed.
struct SlowJudge : Watcher {
    void legs(double /*time*/, const Motion& /*motion*/) override {}
    void frame(const Frame& frame) override {
        odd = !odd;
        judge.frame(
            {frame.time, odd || frame.span == 0 ? frame.span : std::nextafter(frame.span, 0), frame.balls});
    }
    void shot(double time, Index ball, const BallState& state) override { judge.shot(time, ball, state); }

    Judge judge;
    bool odd = false;
};

TEST(Skimming, GivesTheFindingsAndCountsOfAFullWatch) {
    std::vector<std::unique_ptr<Engine>> engines;
    engines.push_back(make_step_engine());
    for (const Mutant& mutant : all_mutants()) {
        if (mutant.solver == "step") engines.push_back(mutant.make());
    }
    std::size_t findings = 0;
    for (const auto& engine : engines) {
        for (const Family* family : all_families()) {
            for (std::uint64_t seed = 1; seed <= 5; ++seed) {
                const Scene scene = deal_table(*family, seed, {engine->declaration()});
                SlowJudge slow;
                Outcome watched;
                slow.judge.start(scene, {engine->declaration().tolerance, scene.physics.step}, watched);
                const Outcome skimmed = play(scene, *engine, {.rerun = false, .recorder = &slow});
                slow.judge.finish();
                EXPECT_EQ(messages_of(skimmed), messages_of(watched));
                // The others count a crowd's contacts, which that last bit can tip.
                for (const Property property : {Property::finite, Property::escape, Property::free_flight,
                                                Property::momentum, Property::sticking}) {
                    EXPECT_EQ(skimmed.checked[property], watched.checked[property])
                        << family->name << " " << seed;
                }
                findings += watched.findings.size();
            }
        }
    }
    EXPECT_GT(findings, 100U);
}

}  // namespace
}  // namespace carom
