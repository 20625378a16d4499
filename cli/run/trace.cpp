#include <carom/cli/run/trace.hpp>
#include <carom/props/files/scene_file.hpp>
#include <carom/props/search/workers/wire.hpp>

#include <fmt/format.h>

namespace carom {
namespace {

/// Sends lines as they come, so that what led up to a crash is kept.
class TraceRecorder : public Watcher {
  public:
    explicit TraceRecorder(Parent& parent) : parent_(parent) {}

    void legs(double /*time*/, const Motion& motion) override {
        auto impact = motion.impacts.begin();
        for (std::size_t i = 0; i < motion.legs.size(); ++i) {
            for (; impact != motion.impacts.end() && impact->first_leg == i; ++impact) {
                add_impact(motion, *impact);
            }
            add_leg(motion, motion.legs[i]);
        }
        send();
    }

    void frame(const Frame& frame) override {
        const auto& [time, span, balls] = frame;
        begin("frame", time);
        text_ += R"(, "balls": [)";
        for (const BallState& ball : balls) {
            if (&ball != balls.data()) text_ += ", ";
            add_frame_entry(ball);
        }
        text_ += "]}\n";
        send();
    }

    void shot(double time, Index ball, const BallState& state) override {
        begin("shot", time);
        add_state(ball, state);
        text_ += "}\n";
        send();
    }

  private:
    void begin(std::string_view type, double time) {
        text_.append(R"({"type": ")").append(type).append(R"(", "time": )");
        append_number(text_, time);
    }

    std::string& key(std::string_view name) { return text_.append(", \"").append(name).append("\": "); }

    void add_state(Index ball, const BallState& state) {
        key("ball") += std::to_string(ball);
        append_pair(key("position"), state.position);
        append_pair(key("velocity"), state.velocity);
    }

    void add_frame_entry(const BallState& ball) {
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

    void add_leg(const Motion& motion, const Leg& leg) {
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

    void add_impact(const Motion& motion, const Impact& impact) {
        for (const Touch& touch : std::span(motion.touches).subspan(impact.first_touch, impact.touches)) {
            begin("impact", motion.base.time_at(motion.legs[impact.first_leg].from));
            text_ += fmt::format(", \"ball\": {}, \"{}\": {}}}\n", touch.ball,
                                 touch.other.is_wall() ? "wall" : "other", touch.other.index);
        }
    }

    void send() {
        if (!text_.empty()) parent_.send(text_);
        text_.clear();
    }

    Parent& parent_;
    std::string text_;
};

}  // namespace

void append_pair(std::string& text, Vec2 pair) {
    append_number(text.append("["), pair.x);
    append_number(text.append(", "), pair.y);
    text += ']';
}

Outcome play_traced(const Scene& scene, const EngineSpec& engine, PlayOptions options, FileWriter& file) {
    Worker worker(engine, [&](WorkerContext& context) {
        TraceRecorder recorder(context.parent());
        options.recorder = &recorder;
        const Outcome& outcome = context.play(scene, options);
        context.parent().send("");  // The end of the trace.
        context.parent().send(pack(outcome));
    });
    try {
        for (std::string lines; !(lines = worker.receive().value()).empty();) file.append(lines);
        return unpack<Outcome>(worker.receive().value());
    } catch (const EngineFailure& failure) {
        return outcome_of(failure, options.skip);
    }
}

}  // namespace carom
