#include <carom/props/engines/builtin.hpp>
#include <carom/props/files/scene_file.hpp>
#include <carom/props/laws/law.hpp>
#include <carom/props/model/validity.hpp>
#include <carom/props/search/edit/demands.hpp>

#include <gtest/gtest.h>

namespace carom {
namespace {

constexpr std::uint64_t laws_seed = 1;
constexpr int laws_cases = 500;

LawResult try_on(const Law& law, Engine& engine) {
    Player player(engine);
    const auto play = [&](const Scene& scene, const PlayOptions& how) {
        EXPECT_TRUE(is_valid(scene) && within(demands_of(scene), demands_allowed(engine.declaration())))
            << scene_text(scene);
        return player.play(scene, how);
    };
    return try_law(law, {engine.declaration(), play}, laws_seed, laws_cases);
}

const Law& law_named(std::string_view name) {
    return *std::find_if(all_laws().begin(), all_laws().end(),
                         [&](const Law& law) { return law.name == name; });
}

struct LawOnEngine {
    std::string law;
    std::string engine;

    friend std::ostream& operator<<(std::ostream& out, const LawOnEngine& pair) {
        return out << pair.law << "-on-" << pair.engine;
    }
};

std::vector<LawOnEngine> laws_on_solvers() {
    std::vector<LawOnEngine> pairs;
    for (const Law& law : all_laws()) {
        pairs.push_back({std::string(law.name), "exact"});
        if (plays_the_engine(law.setting)) pairs.push_back({std::string(law.name), "step"});
    }
    return pairs;
}

class SoundEngine : public testing::TestWithParam<LawOnEngine> {};

TEST_P(SoundEngine, KeepsTheLaw) {
    const LawResult result = try_on(law_named(GetParam().law), *make_builtin_engine(GetParam().engine));
    if (const auto& example = result.counterexample) {
        FAIL() << example->finding.message << '\n' << scene_text(example->scene);
    }
    EXPECT_EQ(result.cases, laws_cases);
}

INSTANTIATE_TEST_SUITE_P(RapidCheck, SoundEngine, testing::ValuesIn(laws_on_solvers()));

TEST(RapidCheck, EveryLawOfAnEngineCatchesSomeMutant) {
    for (const Law& law : all_laws()) {
        const auto caught = [&](const Mutant& mutant) {
            return try_on(law, *mutant.make()).counterexample.has_value();
        };
        EXPECT_TRUE(!plays_the_engine(law.setting) ||
                    std::any_of(all_mutants().begin(), all_mutants().end(), caught))
            << law.name;
    }
}

TEST(RapidCheck, EndStateIsJudgedEvenWhenNoCheckFires) {
    const auto engine = make_exact_engine();
    const auto play = [&](const Scene& scene, const PlayOptions& how) {
        Outcome outcome = carom::play(scene, *engine, how);
        for (BallState& ball : outcome.balls) ball = {{-1e4, 0}, ball.velocity + Vec2{1e4, 0}};
        return outcome;
    };
    for (const Law& law : all_laws()) {
        if (!law.property) continue;
        EXPECT_TRUE(try_law(law, {engine->declaration(), play}, laws_seed, laws_cases).counterexample)
            << law.name;
    }
}

TEST(RapidCheck, OneSeedGivesOneCounterexample) {
    const auto find_one = [] {
        const auto mutant = make_builtin_engine("mutant:summed-force");
        return try_on(law_named("energy-never-rises"), *mutant).counterexample.value().scene;
    };
    EXPECT_EQ(find_one(), find_one());
}

TEST(RapidCheck, LostEngineIsNoCounterexample) {
    const auto play = [](const Scene&, const PlayOptions&) -> Outcome { throw RunError("gone"); };
    EXPECT_THROW(try_law(law_named("every-check-holds"), {{}, play}, laws_seed, laws_cases), RunError);
}

}  // namespace
}  // namespace carom
