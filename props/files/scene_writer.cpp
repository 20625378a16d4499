#include <carom/props/files/scene_file.hpp>

#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include <array>
#include <charconv>
#include <cstring>
#include <utility>

namespace carom {
namespace {

class SceneWriter {
  public:
    explicit SceneWriter(bool for_people) : for_people_(for_people) {}

    std::string write(const Scene& scene) && {
        object([&] {
            field("format", std::uint64_t{scene_format});
            if (for_people_) field("name", scene.name, {});
            if (for_people_) field("note", scene.note, {});
            field("physics", scene.physics, {});
            field("bounds", scene.bounds);
            field("balls", scene.balls);
            field("boxes", scene.boxes, {});
            field("bars", scene.bars, {});
            field("pockets", scene.pockets, {});
            field("springs", scene.springs, {});
            field("home", scene.home);
            field("shots", scene.shots, {});
            field("duration", scene.duration);
            if (for_people_) field("expect", scene.expect);
        });
        if (for_people_) text_ += '\n';
        return std::move(text_);
    }

  private:
    void put(double number) { append_number(text_, number); }
    void put(std::uint64_t number) { text_ += std::to_string(number); }
    void put(Index number) { put(std::uint64_t{number}); }
    void put(bool truth) { text_ += truth ? "true" : "false"; }
    void put(Vec2 v) { put(std::array{v.x, v.y}); }

    void put(const std::string& words) {
        rapidjson::StringBuffer buffer;
        buffer.Reserve(words.size() + 2);  // Or GCC takes the writer's first byte for one at address zero.
        rapidjson::Writer(buffer).String(words.data(), rapidjson::SizeType(words.size()));
        text_.append(buffer.GetString(), buffer.GetSize());
    }

    template <class T>
    void put(const std::array<T, 2>& pair) {
        enclose('[', ']', false, [&] { elements(pair); });
    }

    template <class T>
    void put(const std::vector<T>& list) {
        enclose('[', ']', list.size() > 1, [&] { elements(list); });
    }

    template <class Record>
    void put(const Record& record) {
        object([&] { fields(record); });
    }

    void fields(const Physics& physics) {
        const Physics usual;
        field("ball_restitution", physics.ball_restitution, usual.ball_restitution);
        field("wall_restitution", physics.wall_restitution, usual.wall_restitution);
        field("drag", physics.drag, usual.drag);
        field("deceleration", physics.deceleration, usual.deceleration);
        field("stop_speed", physics.stop_speed, usual.stop_speed);
        field("gravity", physics.gravity, usual.gravity);
        field("step", physics.step, usual.step);
    }

    void fields(const Ball& ball) {
        const Ball usual;
        field("position", ball.position);
        field("radius", ball.radius);
        field("velocity", ball.velocity, usual.velocity);
        field("mass", ball.mass, usual.mass);
        field("acceleration", ball.acceleration, usual.acceleration);
    }

    void fields(const Box& box) {
        field("min", box.min);
        field("max", box.max);
    }

    void fields(const Bar& bar) {
        field("from", bar.from);
        field("to", bar.to);
        field("radius", bar.radius);
    }

    void fields(const Pocket& pocket) {
        field("position", pocket.position);
        field("radius", pocket.radius);
    }

    void fields(const Spring& spring) {
        field("balls", std::array{spring.a, spring.b});
        field("length", spring.length);
        field("stiffness", spring.stiffness);
        field("damping", spring.damping);
    }

    void fields(const Shot& shot) {
        field("ball", shot.ball);
        field("velocity", shot.velocity);
        field("time", shot.time);
    }

    void fields(const ExpectedBall& ball) {
        field("position", ball.position);
        field("velocity", ball.velocity);
        field("sunk", ball.sunk);
    }

    void fields(const Expectation& expect) {
        field("within", expect.within);
        field("collisions", expect.collisions);
        field("balls", expect.balls, {});
    }

    template <class T>
    void field(std::string_view key, const T& value) {
        separate();
        text_.append("\"").append(key).append(for_people_ ? "\": " : "\":");
        put(value);
    }

    template <class T>
    void field(std::string_view key, const std::optional<T>& value) {
        if (value) field(key, *value);
    }

    template <class T>
    void field(std::string_view key, const T& value, const T& usual) {
        if (!for_people_ || !identical(value, usual)) field(key, value);
    }

    template <class T>
    static bool identical(const T& a, const T& b) {
        // Bits, because minus zero equals zero and is not the default.
        if constexpr (std::is_trivially_copyable_v<T>) return std::memcmp(&a, &b, sizeof a) == 0;  // NOLINT
        return a == b;
    }

    void elements(const auto& list) {
        for (const auto& element : list) {
            separate();
            put(element);
        }
    }

    void object(const auto& body) { enclose('{', '}', text_.empty(), body); }

    void enclose(char open, char close, bool one_a_line, const auto& body) {
        const bool outer = std::exchange(one_a_line_, one_a_line && for_people_);
        const int indent = one_a_line_ ? 2 : 0;
        text_ += open;
        indent_ += indent;
        body();
        indent_ -= indent;
        if (one_a_line_) new_line();
        text_ += close;
        one_a_line_ = outer;
    }

    void separate() {
        const bool first = text_.back() == '[' || text_.back() == '{';
        if (!first) text_ += for_people_ && !one_a_line_ ? ", " : ",";
        if (one_a_line_) new_line();
    }

    void new_line() { text_.append("\n").append(indent_, ' '); }

    bool for_people_;
    bool one_a_line_ = false;
    int indent_ = 0;
    std::string text_;
};

}  // namespace

void append_number(std::string& text, double number) {
    if (!std::isfinite(number)) {
        text += "null";
    } else if (number == 0 && std::signbit(number)) {
        text += "-0.0";  // Many readers take "-0" for an integer, and lose its sign.
    } else {
        std::array<char, 32> digits{};
        const auto style = std::abs(number) >= 1 && std::abs(number) < 1e9 ? std::chars_format::fixed
                                                                           : std::chars_format::general;
        text.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number, style).ptr);
    }
}

std::string scene_text(const Scene& scene) { return SceneWriter(true).write(scene); }

std::string scene_line(const Scene& scene) { return SceneWriter(false).write(scene); }

}  // namespace carom
