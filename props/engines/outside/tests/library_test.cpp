#include <carom/props/engines/builtin.hpp>
#include <carom/props/engines/outside/outside.hpp>
#include <carom/props/files/text.hpp>
#include <carom/props/model/errors.hpp>
#include <carom/props/search/check_engine.hpp>

#include <gmock/gmock.h>

#include "lawful/style.hpp"

namespace carom {
namespace {

using testing::AllOf;
using testing::HasSubstr;

std::unique_ptr<Engine> behind_the_protocol(const std::string& name) {
    return make_exec_engine(shell_word(CAROM_TEST_HOST) + " " + name, 600);
}

bool is_caught_by_default(Engine& engine, Properties fitting) {
    for (std::uint64_t seed = 1; seed <= default_exec_seeds; ++seed) {
        const EngineReport report =
            check_engine(engine, {.first_seed = seed, .seeds = 1, .check_setup = seed == 1, .shrink = false});
        if (report.setup_mistake) return false;
        const auto fits = [&](const EngineFault& fault) { return fitting.has(fault.finding.property); };
        if (std::ranges::any_of(report.faults, fits)) return true;
    }
    return false;
}

TEST(Host, EveryStepMutantIsCaughtThroughTheProtocol) {
    for (const Mutant& mutant : all_mutants()) {
        if (mutant.solver != "step") continue;
        const auto engine = behind_the_protocol("mutant:" + std::string(mutant.name));
        EXPECT_TRUE(is_caught_by_default(*engine, mutant.caught_by)) << mutant.name;
    }
}

TEST(Host, TheExactSolverIsLawfulWhenOnlyItsFramesAreSeen) {
    const EngineReport report = check_engine(*behind_the_protocol("exact"), {.seeds = 4});
    EXPECT_TRUE(report.passed()) << report;
}

TEST(Library, AFaultComesWithItsSeedAndASmallScene) {
    const auto engine = make_builtin_engine("mutant:summed-force");
    const EngineReport report = check_engine(*engine, {.families = {"mixed"}, .seeds = 10});
    ASSERT_FALSE(report.faults.empty());
    EXPECT_EQ(report.tables, 10);
    EXPECT_EQ(report.faults[0].scene.balls.size(), 2);
    EXPECT_THAT(testing::PrintToString(report),
                AllOf(HasSubstr("family mixed, seed"), HasSubstr("\"balls\"")));
    EXPECT_FALSE(check_scene(*engine, report.faults[0].scene).passed());
    EXPECT_TRUE(check_scene(*make_step_engine(), report.faults[0].scene).passed());
}

TEST(Library, NothingPlayedIsNoPass) {
    const auto engine = lawful::make_engine({.name = "plain", .lacks = {Feature::springs}});
    EXPECT_FALSE(check_engine(*engine, {.seeds = 0}).passed());
    EXPECT_THROW(check_engine(*lawful::make_engine({.name = "dead", .bounce_threshold = 1e9})), InputError);
    EXPECT_THROW(check_engine(*engine, {.families = {"springs"}}), InputError);
    EXPECT_THROW(check_engine(*engine, {.families = {"no such family"}}), InputError);
    EXPECT_THROW(check_scene(*engine, {.balls = {{.radius = -1}}}), InputError);
}

}  // namespace
}  // namespace carom
