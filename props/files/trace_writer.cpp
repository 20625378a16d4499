#include <carom/props/files/trace_writer.hpp>

#include <carom/props/files/scene_file.hpp>

#include <fmt/format.h>

#include <utility>

namespace carom {

void TraceWriter::legs(double /*time*/, const Motion& motion) {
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
    const auto& [time, span, balls] = frame;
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
    begin("shot", time);
    add_state(ball, state);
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
    text_ += "}\n";
}

void TraceWriter::add_impact(const Motion& motion, const Impact& impact) {
    for (const Touch& touch : std::span(motion.touches).subspan(impact.first_touch, impact.touches)) {
        begin("impact", motion.base.time_at(motion.legs[impact.first_leg].from));
        text_ += fmt::format(", \"ball\": {}, \"{}\": {}}}\n", touch.ball,
                             touch.other.is_wall() ? "wall" : "other", touch.other.index);
    }
}

void append_pair(std::string& text, Vec2 pair) {
    append_number(text.append("["), pair.x);
    append_number(text.append(", "), pair.y);
    text += ']';
}

}  // namespace carom
