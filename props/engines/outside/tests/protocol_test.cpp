#include <carom/props/engines/outside/frames_reader.hpp>
#include <carom/props/engines/outside/greeting.hpp>
#include <carom/props/engines/outside/outside.hpp>
#include <carom/props/model/errors.hpp>

#include <gmock/gmock.h>

#include <csignal>

#include "lawful/style.hpp"

namespace carom {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

std::vector<BallState> frames_in(std::string_view line, int frames, Index balls) {
    std::vector<BallState> states;
    const auto mistake = read_frames(line, frames, balls, states);
    EXPECT_FALSE(mistake) << mistake.value_or(Misreading{}).expected;
    return states;
}

std::string expected_of(std::string_view line) {
    std::vector<BallState> states;
    return read_frames(line, 2, 1, states).value_or(Misreading{}).expected;
}

TEST(Frames, NumbersKeepTheirBits) {
    const auto states =
        frames_in("{ \"frames\" : [[[0.1, -2.2250738585072011e-308, 1E+22, 5e-324], null]] }\r\n", 1, 2);
    EXPECT_EQ(states.at(0), (BallState{{0.1, -2.2250738585072011e-308}, {1e22, 5e-324}}));
    EXPECT_TRUE(states.at(1).sunk);
}

TEST(Frames, EverySpellingOfNotFiniteIsRead) {
    for (const std::string word :
         {"null", "NaN", "-nan", "Infinity", "-Infinity", "inf", "\"NaN\"", "1e999"}) {
        const BallState ball = frames_in("{\"frames\":[[[1,2," + word + ",4]]]}", 1, 1).at(0);
        EXPECT_FALSE(std::isfinite(ball.velocity.x)) << word;
        EXPECT_EQ(ball.velocity.y, 4) << word;
    }
}

TEST(Frames, AWrongShapeSaysWhatWasExpected) {
    EXPECT_THAT(expected_of(R"({"frames":[[null]]})"), HasSubstr("2 frames that were asked for, not 1"));
    EXPECT_THAT(expected_of(R"({"frames":[[null],[null],[null]]})"), HasSubstr("end after the 2 frames"));
    EXPECT_THAT(expected_of(R"({"frames":[[null],[]]})"), HasSubstr("a sunk ball is null"));
    EXPECT_THAT(expected_of(R"({"frames":[[[1,2,3]],[null]]})"), HasSubstr("[x, y, vx, vy]"));
    EXPECT_THAT(expected_of(R"({"frames":[[["1",2,3,4]],[null]]})"), HasSubstr("four numbers"));
    EXPECT_THAT(expected_of(R"({"frames":[[null],[null]])"), HasSubstr("closing brace"));
    EXPECT_EQ(expected_of(R"({"frames":[[null],[null]],"time":3})"), "");
}

TEST(Greeting, SurvivesWritingAndReading) {
    for (const lawful::Style& style : lawful::all_styles()) {
        const Declaration declared = lawful::declaration_of(style);
        EXPECT_EQ(read_greeting(greeting_of(declared)), declared) << style.name;
    }
    EXPECT_EQ(read_greeting(R"({"carom": 1, "name": "mine", "step": null})"), Declaration{"mine"});
}

TEST(Greeting, AMistakeIsNamedWithItsMend) {
    const std::vector<std::pair<std::string, std::string>> mistakes{
        {R"({"carom": 2, "name": "a"})", "protocol version"},
        {R"({"carom": 1})", "name: expected"},
        {R"({"carom": 1, "name": "a", "suports": []})", "did you mean \"supports\""},
        {R"({"carom": 1, "name": "a", "supports": ["pocket"]})", "did you mean \"pockets\""},
        {R"({"carom": 1, "name": "a", "step": 16.7})", "step: expected a number"},
        {R"({"carom": 1, "name": "a", "table": {"balls": [{"position": [0, 0]}]}})", "radius"},
        {R"({"carom": 1, name: "a"})", "one line of JSON"},
        {R"({"carom": )" + std::string(100000, '['), "nested too deeply"}};
    for (const auto& mistake : mistakes) {
        EXPECT_THAT([&] { read_greeting(mistake.first); },
                    ThrowsMessage<RunError>(HasSubstr(mistake.second)));
    }
}

const std::string greet = R"(echo '{"carom": 1, "name": "shell"}'; )";
const std::string asked = "read load; read advance; ";
const std::string reply = R"(echo '{"frames": [[[1, 2, 3, 4]]]}'; )";

BallState one_frame(Engine& engine, const Scene& scene = {.balls = {{.radius = 1}}}) {
    std::vector<BallState> states;
    engine.load(scene);
    engine.advance(1, 0.01, states);
    return states.at(0);
}

EngineFailure failure_of(const std::string& script, double timeout = 60) {
    try {
        one_frame(*make_exec_engine(greet + asked + script, timeout));
    } catch (const EngineFailure& failure) {
        return failure;
    }
    return {Property::finite, "It answered."};
}

TEST(Exec, BannersByteOrderMarksAndCarriageReturnsAreHarmless) {
    const auto engine = make_exec_engine(
        R"(printf 'Welcome\r\n{"level": "info"}\n\357\273\277{"carom": 1, "name": "dos"}\r\n'; )" + asked +
            R"(printf '{"frames": [[[1, 2, 3, 4]]]}\r\n')",
        60);
    EXPECT_EQ(engine->declaration().name, "dos");
    EXPECT_EQ(one_frame(*engine), (BallState{{1, 2}, {3, 4}}));
}

TEST(Exec, FullPipesInBothDirectionsDontDeadlock) {
    const std::string chatter = "yes | head -n 500000; yes | head -n 500000 >&2; ";
    const auto engine = make_exec_engine(greet + chatter + "head -n 2 >/dev/null; " + reply, 60);
    const Scene big{.balls = {{.radius = 1}}, .boxes = std::vector<Box>(20000, {{5, 5}, {6, 6}})};
    EXPECT_EQ(one_frame(*engine, big).position, (Vec2{1, 2}));
}

TEST(Exec, ACrashCarriesTheEndOfTheLog) {
    const EngineFailure failure = failure_of("seq 100000 >&2; echo last words >&2; kill -SEGV $$");
    EXPECT_EQ(failure.property, Property::crash);
    EXPECT_THAT(failure.what(), HasSubstr("signal 11"));
    EXPECT_THAT(failure.log,
                AllOf(testing::EndsWith("100000\nlast words"), testing::SizeIs(testing::Lt(4000))));
}

TEST(Exec, AnExitIsSeenThoughAChildHoldsThePipes) {
    EXPECT_THAT(failure_of("sleep 1000 & exit 7").what(), HasSubstr("exited with status 7"));
}

TEST(Exec, SilenceAndFloodsAreHangs) {
    EXPECT_THAT(failure_of("sleep 1000", 0.05).what(), HasSubstr("didn't answer within 0.05 s"));
    EXPECT_THAT(failure_of("cat /dev/zero").what(), HasSubstr("flooded"));
    EXPECT_THAT(failure_of("yes >&2").what(), HasSubstr("flooded"));
    EXPECT_THAT(failure_of(R"(printf '{"frames": ['; cat /dev/zero)").what(), HasSubstr("doesn't end"));
}

TEST(Exec, TheEngineIsRestartedAfterAFailure) {
    const auto engine = make_exec_engine(greet + asked + reply, 60);
    one_frame(*engine);
    EXPECT_THROW(one_frame(*engine), EngineFailure);
    EXPECT_EQ(one_frame(*engine).velocity, (Vec2{3, 4}));
}

TEST(Exec, NoDescendantOutlivesTheEngine) {
    const std::string script = R"(setsid sleep 1000 & echo "{\"carom\": 1, \"name\": \"$!\"}"; read load)";
    const int descendant = std::stoi(make_exec_engine(script, 60)->declaration().name);
    EXPECT_EQ(kill(descendant, 0), -1);
}

TEST(Exec, ABrokenLineIsQuoted) {
    const auto engine = make_exec_engine(greet + asked + R"(echo '{"frames": [[{"x": 1}]]}'; read more)", 60);
    EXPECT_THAT([&] { one_frame(*engine); },
                ThrowsMessage<RunError>(AllOf(HasSubstr("[x, y, vx, vy]"), HasSubstr(R"([[{"x": 1}]])"))));
}

TEST(Exec, ACommandThatWontStartShowsItsLog) {
    EXPECT_THAT([] { make_exec_engine("echo no such module >&2; exit 1", 60); },
                ThrowsMessage<RunError>(HasSubstr("no such module")));
}

}  // namespace
}  // namespace carom
