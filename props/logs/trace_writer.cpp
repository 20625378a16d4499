#include <carom/props/logs/trace_writer.hpp>

#include <carom/props/engines/outside/greeting.hpp>
#include <carom/props/files/json.hpp>
#include <carom/props/files/scene_file.hpp>

#include <fmt/format.h>

#include <utility>

namespace carom {

TraceWriter::TraceWriter(FileWriter& file, const Scene& scene, Declaration engine,
                         const std::string& scene_file, const std::string& engine_name)
    : file_(file) {
    engine.table.reset();
    std::string line =
        json_line({{"type", "scene"}, {"format", 1}, {"file", scene_file}, {"engine", engine_name}});
    line.pop_back();
    file_.append(
        fmt::format("{},\"declares\":{},\"scene\":{}}}\n", line, greeting_of(engine), scene_line(scene)));
}

// Seconds have too few digits for a fast ball late in a scene, so legs carry the solver's own `s` as well.
void TraceWriter::legs(double time, const Motion& motion) {
    begin("legs", motion.base.time_at(motion.from));
    append_number(key("until"), time);
    key("count") += std::to_string(motion.legs.size());
    append_number(key("start"), motion.base.start);
    append_number(key("drag"), motion.base.drag);
    append_pair(key("s"), {motion.from, motion.to});
    text_ += "}\n";
    auto impact = motion.impacts.begin();
    for (std::size_t i = 0; i < motion.legs.size(); ++i) {
        for (; impact != motion.impacts.end() && impact->first_leg == i; ++impact) {
            add_impact(motion, *impact);
        }
        add_leg(motion, motion.legs[i]);
    }
    file_.append(std::exchange(text_, {}));
}

void TraceWriter::frame(const Frame& frame) {
    const auto& [time, span, balls, blur] = frame;
    begin("frame", time);
    text_ += R"(, "balls": [)";
    for (const BallState& ball : balls) {
        if (&ball != balls.data()) text_ += ", ";
        add_frame_entry(ball);
    }
    text_ += "]}\n";
    file_.append(std::exchange(text_, {}));
}

void TraceWriter::shot(double time, Index ball, const BallState& state) {
    begin(state.sunk ? "sunk" : "shot", time);
    state.sunk ? void(key("ball") += std::to_string(ball)) : add_state(ball, state);
    text_ += "}\n";
    file_.append(std::exchange(text_, {}));
}

void TraceWriter::begin(std::string_view type, double time) {
    text_.append(R"({"type": ")").append(type).append(R"(", "time": )");
    append_number(text_, time);
}

std::string& TraceWriter::key(std::string_view name) {
    return text_.append(", \"").append(name).append("\": ");
}

void TraceWriter::add_state(Index ball, const BallState& state) {
    key("ball") += std::to_string(ball);
    append_pair(key("position"), state.position);
    append_pair(key("velocity"), state.velocity);
}

void TraceWriter::add_frame_entry(const BallState& ball) {
    if (ball.sunk) {
        text_ += "null";
        return;
    }
    std::string_view before = "[";
    for (const double number : {ball.position.x, ball.position.y, ball.velocity.x, ball.velocity.y}) {
        append_number(text_.append(std::exchange(before, ", ")), number);
    }
    text_ += ']';
}

void TraceWriter::add_leg(const Motion& motion, const Leg& leg) {
    const double from = std::max(leg.from, motion.from);
    begin(leg.sunk ? "sunk" : "leg", motion.base.time_at(from));
    if (leg.sunk) {
        key("ball") += std::to_string(leg.ball);
    } else {
        append_number(key("until"), motion.base.time_at(std::min(leg.to, motion.to)));
        add_state(leg.ball, state_at(leg, motion.base, from));
        append_pair(key("acceleration"), leg.acceleration);
        append_number(key("drag"), motion.base.drag);
    }
    append_pair(key("s"), {from, leg.to});
    text_ += "}\n";
}

void TraceWriter::add_impact(const Motion& motion, const Impact& impact) {
    for (const Touch& touch : std::span(motion.touches).subspan(impact.first_touch, impact.touches)) {
        begin("impact", motion.base.time_at(motion.legs[impact.first_leg].from));
        key("ball") += std::to_string(touch.ball);
        key(touch.other.is_wall() ? "wall" : "other") += std::to_string(touch.other.index);
        key("count") += std::to_string(impact.legs);
        text_ += impact.jam ? ", \"jam\": true}\n" : "}\n";
    }
}

void append_pair(std::string& text, Vec2 pair) {
    append_number(text.append("["), pair.x);
    append_number(text.append(", "), pair.y);
    text += ']';
}

}  // namespace carom
