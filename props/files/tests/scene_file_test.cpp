#include <carom/props/files/scene_file.hpp>
#include <carom/props/model/errors.hpp>

#include <gmock/gmock.h>

namespace carom {
namespace {

using testing::HasSubstr;

constexpr std::string_view every_field = R"({
  "format": 1, "name": "every field \u00e9", "note": "Free \"text\".\n",
  "physics": {"ball_restitution": 0.9, "wall_restitution": 0.8, "drag": 0.1, "deceleration": 2,
              "stop_speed": 3, "gravity": [0, -9.81], "step": 0.01},
  "bounds": {"min": [-30, -30], "max": [830, 470]},
  "balls": [{"position": [200, 220], "radius": 12, "velocity": [-0, 5e-324], "mass": 2, "acceleration": [1, 0]},
            {"position": [300.00000000000006, 220], "radius": 12}],
  "boxes": [{"min": [31, -30], "max": [378, 0]}],
  "bars": [{"from": [500, 100], "to": [600, 200], "radius": 5}],
  "pockets": [{"position": [0, 0], "radius": 26}],
  "springs": [{"balls": [0, 1], "length": 100, "stiffness": 40, "damping": 0.5}],
  "home": [200, 220],
  "shots": [{"ball": 1, "velocity": [900, 30]}, {"velocity": [0, 200], "time": 20}],
  "duration": 30,
  "expect": {"within": 1e-3, "collisions": 3, "balls": [{"position": [1, 2]}, {"sunk": true}]}
})";

std::string one_ball_and(std::string_view more) {
    return R"({"balls": [{"position": [0, 0], "radius": 1}])" + std::string(more) + "}";
}

std::string refusal(std::string_view text) {
    try {
        parse_scene(text, "a.json");
    } catch (const InputError& error) {
        return error.what();
    }
    return "accepted";
}

TEST(SceneFile, EveryFieldIsRead) {
    const Scene scene = parse_scene(every_field, "a.json");
    EXPECT_EQ(scene.name, "every field é");
    EXPECT_EQ(scene.physics, (Physics{0.9, 0.8, 0.1, 2, 3, {0, -9.81}, 0.01}));
    EXPECT_EQ(scene.balls.at(0), (Ball{{200, 220}, 12, {0, 5e-324}, 2, {1, 0}}));
    EXPECT_EQ(scene.balls.at(1), (Ball{{300.00000000000006, 220}, 12}));
    EXPECT_EQ(scene.bars.at(0), (Bar{{500, 100}, {600, 200}, 5}));
    EXPECT_EQ(scene.springs.at(0), (Spring{0, 1, 100, 40, 0.5}));
    EXPECT_EQ(scene.shots, (std::vector<Shot>{{1, {900, 30}}, {0, {0, 200}, 20}}));
    EXPECT_EQ(scene.expect, (Expectation{1e-3, 3, {{.position = Vec2{1, 2}}, {.sunk = true}}}));
}

TEST(SceneFile, WritingKeepsEveryBit) {
    const Scene scene = parse_scene(every_field, "a.json");
    const Scene again = parse_scene(scene_text(scene), "b.json");
    EXPECT_EQ(again, scene);
    EXPECT_TRUE(std::signbit(again.balls.at(0).velocity.x));
}

TEST(SceneFile, AnEngineSeesEveryDefaultOnOneLine) {
    EXPECT_EQ(scene_line(parse_scene(one_ball_and(R"(, "name": "x")"), "a.json")),
              R"({"format":1,"physics":{"ball_restitution":1,"wall_restitution":1,"drag":0,"deceleration":0,)"
              R"("stop_speed":0,"gravity":[0,0],"step":0.004166666666666667},"balls":[{"position":[0,0],)"
              R"("radius":1,"velocity":[0,0],"mass":1,"acceleration":[0,0]}],"boxes":[],"bars":[],)"
              R"("pockets":[],"springs":[],"shots":[],"duration":60})");
}

TEST(SceneFile, FilesAsPeopleSaveThemReadTheSame) {
    const std::string plain = one_ball_and("");
    std::string utf16 = "\xff\xfe";
    for (const char letter : plain) utf16 += {letter, '\0'};
    for (const std::string& text :
         {"\xef\xbb\xbf" + plain + "\r\n", utf16, "// A note.\n" + one_ball_and(","),
          one_ball_and(R"(, "home": null, "name": null, "bars": null, "$schema": "scene.schema.json")")}) {
        EXPECT_EQ(parse_scene(text, "a.json"), parse_scene(plain, "a.json")) << text;
    }
}

TEST(SceneFile, ARefusalNamesThePlaceAndTheCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {R"({"balls": [{"raduis": 1}]})", R"(a.json: balls[0].raduis: unknown key; did you mean "radius"?)"},
        {R"({"balls": [{"radius": 1}]})", R"(balls[0]: "position" is missing)"},
        {R"({"balls": [{"position": [1]}]})", "balls[0].position: expected two numbers"},
        {R"({"balls": [{"position": [1, 2, 3]}]})", "balls[0].position: expected two numbers"},
        {R"({"balls": [{"position": [1, null]}]})", "balls[0].position[1]: expected a number, found null"},
        {R"({"balls": [{"position": [0, 0], "radius": -1}]})", "balls[0].radius: must be above 0, not -1"},
        {R"({"balls": [{"position": [1e14, 0], "radius": 1}]})", "lost in rounding"},
        {R"({"balls": []})", "balls: the list is empty"},
        {R"({"balls": [], "springs": [{"balls": [0, 1], "length": 4, "stiffness": 0}]})",
         "balls: the list is empty"},
        {"{\n\"balls\": [\n}", "line 3: broken JSON"},
        {"{\"balls\": [", "ends too soon"},
        {"{\"name\": \"caf\xe9 au lait\"}", "Save the file as UTF-8"},
        {R"({"name": "\udece"})", "name: the text holds half of a surrogate pair"},
        {"", "empty"},
        {std::string(100000, '['), "a.json: expected an object"},
        {one_ball_and("") + std::string("\0{}", 3), "broken JSON"},
        {one_ball_and(R"(, "duration": 1, "duration": 2)"), "duration: the key appears twice"},
        {one_ball_and(R"(, "duration": "5")"), R"(duration: expected a number, found the text "5")"},
        {one_ball_and(R"(, "duration": 1e12)"), "duration: it is more than the limit"},
        {one_ball_and(R"(, "format": 2)"), "newer carom"},
        {one_ball_and(R"(, "physics": {"ball_restitution": 1.5})"), "must be from 0 to 1, not 1.5"},
        {one_ball_and(R"(, "physics": {"gravity": [0, 1e200]})"), "physics.gravity: must be from"},
        {one_ball_and(R"(, "boxes": [{"min": [-1, -1], "max": [1, 1]}])"), "inside boxes[0]"},
        {one_ball_and(R"(, "boxes": [{"min": [5, 5], "max": [6, 4]}])"), "boxes[0].min: it is above max"},
        {one_ball_and(R"(, "bars": [{"from": [-1, 1], "to": [1, 1], "radius": 2}])"), "inside bars[0]"},
        {one_ball_and(R"(, "bounds": {"min": [1, 1], "max": [2, 2]})"), "outside bounds"},
        {one_ball_and(R"(, "shots": [{"ball": 1, "velocity": [0, 1]}])"),
         "shots[0].ball: there is no ball 1"},
        {one_ball_and(R"(, "shots": [{"ball": 0.5}])"), "expected a whole number"},
        {one_ball_and(R"(, "springs": [{"balls": [0, 0], "length": 1, "stiffness": 1}])"), "one ball"},
    };
    for (const auto& [text, message] : cases) EXPECT_THAT(refusal(text), HasSubstr(message));
}

}  // namespace
}  // namespace carom
