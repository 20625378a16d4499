// Each declaration is needed by a lawful engine, excuses no more than it says, and is named where it is
// missing.
#include <carom/props/engines/outside/greeting.hpp>
#include <carom/props/model/errors.hpp>
#include <carom/props/search/check_engine.hpp>

#include <gmock/gmock.h>

#include "lawful/style.hpp"

namespace carom {
namespace {

using testing::HasSubstr;

class Misdeclared : public Engine {
  public:
    Misdeclared(const lawful::Style& style, const std::function<void(Declaration&)>& change)
        : engine_(lawful::make_engine(style)), declaration_(engine_->declaration()) {
        change(declaration_);
    }

    [[nodiscard]] const Declaration& declaration() const override { return declaration_; }
    void load(const Scene& scene) override { engine_->load(scene); }
    void set(Index ball, Vec2 position, Vec2 velocity) override { engine_->set(ball, position, velocity); }
    void advance(int frames, double dt, std::vector<BallState>& states) override {
        engine_->advance(frames, dt, states);
    }

  private:
    std::unique_ptr<Engine> engine_;
    Declaration declaration_;
};

std::string messages(const std::string& style, const std::function<void(Declaration&)>& change) {
    Misdeclared engine(lawful::style_named(style).value(), change);
    std::string text;
    for (const EngineFault& fault : check_engine(engine, {.families = {"mixed", "overlaps", "slow", "swarm"},
                                                          .seeds = 100,
                                                          .check_setup = false,
                                                          .shrink = false})
                                        .faults) {
        text += fault.finding.message + "\n";
    }
    return text;
}

TEST(Declarations, AMissingOneIsNamed) {
    EXPECT_THAT(messages("always_elastic", [](Declaration& d) { d.restitution = {}; }),
                HasSubstr(R"(declare "restitution": 1)"));
    EXPECT_THAT(messages("one_restitution", [](Declaration& d) { d.restitution = {}; }),
                HasSubstr(R"(declare "one_restitution": true)"));
    EXPECT_THAT(messages("threshold", [](Declaration& d) { d.tolerance = {}; }),
                HasSubstr("tolerance.bounce_threshold"));
    EXPECT_THAT(messages("skin", [](Declaration& d) { d.tolerance = {}; }),
                HasSubstr("declare tolerance.skin"));
    EXPECT_THAT(messages("sleeping", [](Declaration& d) { d.tolerance = {}; }),
                HasSubstr("tolerance.sleep_speed"));
    const std::string verlet = messages("position_based", [](Declaration& d) {
        d.tolerance = {};
        d.overlapping_starts = true;
    });
    EXPECT_THAT(verlet, HasSubstr("declare tolerance.verlet"));
    EXPECT_THAT(verlet, HasSubstr(R"(declare "overlapping_starts": false)"));
}

TEST(Declarations, EachExcusesNoMoreThanItSays) {
    EXPECT_NE(messages("skin", [](Declaration& d) { d.tolerance.skin /= 2; }), "");
    EXPECT_NE(messages("sleeping", [](Declaration& d) { d.tolerance.sleep_speed /= 2; }), "");
    EXPECT_NE(messages("sleeping", [](Declaration& d) { d.tolerance.sleep_time *= 1.2; }), "");
    EXPECT_NE(messages("always_elastic", [](Declaration& d) { d.restitution.least = 0.99; }), "");
}

TEST(Declarations, NoneSwitchesACheckOff) {
    Misdeclared overshooting(
        {.name = "overshooting", .push_share = 8, .pushes_only = true, .restitution = {0, 0}},
        [](Declaration&) {});
    EXPECT_FALSE(check_engine(overshooting,
                              {.families = {"mixed"}, .seeds = 12, .check_setup = false, .shrink = false})
                     .passed());
    EXPECT_NE(messages("always_elastic",
                       [](Declaration& d) {
                           d.restitution = {0.9, 0.9};
                           d.tolerance = {
                               .bounce_threshold = 1e-9, .skin = 1, .sleep_speed = 1, .verlet = true};
                       }),
              "");
}

TEST(Declarations, ASceneThatTheEngineDoesNotTakeIsRefusedWithTheReason) {
    Scene scene{.physics = {.ball_restitution = 0.5}, .balls = {{{0, 0}, 10}, {{19, 0}, 10}}};
    EXPECT_THAT(why_unplayable(scene, {.name = "mine", .overlapping_starts = false}).value_or(""),
                HasSubstr("start overlapping"));
    EXPECT_THAT(why_unplayable(scene, {.name = "mine", .restitution = {1, 1}}).value_or(""),
                HasSubstr("the nearest are 1 for balls"));
    EXPECT_EQ(why_unplayable(scene, {.name = "mine", .restitution = {0, 0.5}}), std::nullopt);
}

TEST(Declarations, AnAbsurdOneIsRefused) {
    for (const char* part :
         {R"("restitution": [1, 0])", R"("restitution": "high")", R"("one_restitution": 1)",
          R"("tolerance": {"sleep_speed": 500})", R"("tolerance": {"pocket": 2})"}) {
        EXPECT_THROW(read_greeting(std::string(R"({"carom": 1, "name": "a", )") + part + "}"), RunError)
            << part;
    }
}

}  // namespace
}  // namespace carom
