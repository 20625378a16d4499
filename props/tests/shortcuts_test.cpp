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

/// Judges what is recorded, whatever the judge that plays it makes of it.
struct SecondJudge : Watcher {
    void legs(double /*time*/, const Motion& /*motion*/) override {}
    void frame(const Frame& frame) override { judge.frame(frame); }
    void shot(double time, Index ball, const BallState& state) override { judge.shot(time, ball, state); }

    Judge judge;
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
                SecondJudge slow;
                Outcome watched;
                slow.judge.start(scene,
                                 {.tolerance = engine->declaration().tolerance,
                                  .step = scene.physics.step,
                                  .skims = false},
                                 watched);
                const Outcome skimmed = play(scene, *engine, {.rerun = false, .recorder = &slow});
                slow.judge.finish();
                EXPECT_EQ(messages_of(skimmed), messages_of(watched));
                watched.checked[Property::crash] = watched.checked[Property::hang] = 1;
                EXPECT_EQ(skimmed.checked.values, watched.checked.values) << family->name << " " << seed;
                findings += watched.findings.size();
            }
        }
    }
    EXPECT_GT(findings, 100U);
}

}  // namespace
}  // namespace carom
