#include <carom/props/logs/log_reader.hpp>

#include <carom/props/files/text.hpp>
#include <carom/props/logs/lines.hpp>
#include <carom/props/logs/log_header.hpp>
#include <carom/props/model/errors.hpp>

#include <fmt/format.h>

#include <utility>

namespace carom {
namespace {

/// For a line that doesn't parse: whether it was meant for the log, and isn't just the game's own output.
bool looks_logged(std::string text) {
    std::erase_if(text, [](char letter) { return letter == ' '; });
    const auto has_type = [&](const char* type) {
        return text.contains(fmt::format(R"("type":"{}")", type));
    };
    constexpr std::array types{"scene", "frame", "shot", "legs", "leg"};
    constexpr std::array<std::string_view, 3> starts{R"({"type":"frame)", R"({"type":"shot)",
                                                     R"({"balls":[)"};
    return std::ranges::any_of(types, has_type) || std::ranges::any_of(starts, [&](std::string_view start) {
               return text.starts_with(start) || (text.size() > 6 && start.starts_with(text));
           });
}

}  // namespace

void LogReader::refuse(std::uint64_t line, std::string_view cause) const {
    throw InputError(fmt::format("{}: line {}: {}", source_, line, cause));
}

void LogReader::take(std::span<char> text) {
    ++line_;
    // A console may put its own words first.
    const auto start = std::ranges::find(text, '{');
    if (start == text.end()) return;
    text_.assign(start, text.end());
    const std::string broken = parsed_.read(&*start);
    const std::string_view type = parsed_.type;
    const bool in_trace = now_ && !now_->logged.traced_from.empty();
    const bool ours = !broken.empty()
                          ? looks_logged(text_)
                          : type == "frame" || type == "shot" || type == "scene" ||
                                (in_trace && !type.empty()) ||
                                (type.empty() && parsed_.has_balls && parsed_[Key::time].count > 0);
    if (!ours) return;
    if (cut_line_) refuse(cut_line_->first, cut_line_->second);
    if (text.size() >= longest_log_line) {
        refuse(line_, fmt::format("it is longer than the limit of {} MiB", longest_log_line >> 20));
    }
    if (!broken.empty() && text_[text_.find_last_not_of(" \t\r")] == '}') refuse(line_, broken);
    if (!broken.empty()) return void(cut_line_.emplace(line_, broken));
    try {
        take_parsed();
    } catch (const InputError& error) {
        refuse(line_, error.what());
    }
}

void LogReader::take_parsed() {
    const std::string_view type = parsed_.type;
    if (type == "scene") return begin_scene();
    if (type.empty()) throw InputError(R"(it has no "type"; a frame needs "type": "frame")");
    if (!now_) {
        throw InputError(R"(no line before it gives the scene; start with {"type": "scene", "scene": ...})");
    }
    const bool in_legs = now_->legs_left > 0;
    watcher_.line(text_, type == "frame" || type == "legs");
    if (in_legs && (type == "leg" || type == "sunk")) return take_leg();
    if (in_legs && type == "impact") return take_impact();
    if (in_legs) throw InputError(fmt::format("expected {} more", counted(now_->legs_left, "leg")));
    if (type == "shot" || type == "sunk") return take_shot();
    if (now_->logged.frames > 0 && (type == "legs") != now_->balls.empty()) {
        throw InputError("a scene has frames or legs, and not both");
    }
    if (type == "frame") return take_frame();
    if (type == "legs") return take_legs();
    throw InputError(
        fmt::format("a line of the type \"{}\" doesn't belong here", printable(type.substr(0, 40))));
}

void LogReader::begin_scene() {
    LoggedScene logged = read_log_header(text_);
    end_scene();
    logged.line = line_;
    now_ = std::make_unique<Progress>();
    now_->logged = std::move(logged);
    watcher_.begin(now_->logged);
}

void LogReader::end_scene() {
    if (!now_) return;
    std::vector<std::string>& unjudged = now_->logged.unjudged;
    const auto add = [&](bool holds, const std::string& sentence) {
        if (holds) unjudged.push_back(sentence);
    };
    if (auto& guesser = now_->guesser) {
        guesser->flush();
        add(true, fmt::format("Velocities were worked out from positions. {} of {} were too near a contact "
                              "or a spring for that, and "
                              "there only depth and passage were judged.",
                              with_commas(guesser->unknown), with_commas(guesser->guessed)));
    }
    const Blur& blur = now_->blur;
    const double seen = 1e-5 * smallest_radius(now_->logged.scene);
    add(blur.position > seen,
        fmt::format("Positions may be rounded, so errors below {:g} can't show.", blur.position));
    add(blur.velocity > seen,
        fmt::format("Velocities may be rounded, so errors below {:g} can't show.", blur.velocity));
    add(blur.span > 1e-3 * now_->span,
        fmt::format("Times may be rounded, so a frame's length is known only to {:.2g} s.", blur.span));
    add(now_->breaks > 0,
        fmt::format(
            "{} followed a shot with no velocity or at another time than a frame's, and couldn't be judged.",
            counted(now_->breaks, "frame")));
    add(cut_line_ || now_->legs_left > 0, "The log is cut off, and its last line was left out.");
    watcher_.end();
    now_.reset();
}

void LogReader::finish() {
    end_scene();
    if (any_frame_) return;
    if (cut_line_) refuse(cut_line_->first, cut_line_->second);
    throw InputError(source_ + R"(: it has no frame, which is not a pass; a frame is one line such as )"
                               R"({"type": "frame", "time": 0, "balls": [[x, y, vx, vy]]})");
}

void LogReader::note_digits() {
    Progress& now = *now_;
    const auto note = [](Digits& most, const Digits& more, double& half_place) {
        const Digits before = most;
        most.add(more);
        if (most != before || half_place < 0) half_place = most.half_place();
    };
    if (now.logged.frames == 1) now.time_rounding = now.blur.position = now.blur.velocity = -1;
    note(now.time_digits, parsed_.time_digits, now.time_rounding);
    note(now.position_digits, parsed_.position_digits, now.blur.position);
    note(now.velocity_digits, parsed_.velocity_digits, now.blur.velocity);
    if (!parsed_.without_velocity.empty() && now.velocity_digits == Digits{}) now.blur.velocity = 0;
}

/// Frames that differ only by the rounding of their times get one span.
double LogReader::span_to(double time) {
    Progress& now = *now_;
    const double span = time - now.logged.time;
    const double step = now.logged.scene.physics.step;
    const double noise = 0x1p-50 * (std::abs(time) + span);
    now.even = now.even && (now.span == 0 || std::abs(span - now.span) <= 2 * noise);
    const bool is_step = std::abs(span - step) <= noise;
    // Times that rise by the very same amount are ever less likely to have been rounded.
    now.blur.span =
        now.even ? (is_step ? 0 : 2 * now.time_rounding / double(now.logged.frames)) : 4 * now.time_rounding;
    if (is_step) return now.span = step;
    if (now.span == 0 || std::abs(span - now.span) > 2 * (noise + std::min(now.time_rounding, span / 8))) {
        now.span = span;
    }
    return now.span;
}

void LogReader::take_frame() {
    Progress& now = *now_;
    const double time = parsed_.number(Key::time);
    const std::size_t balls = now.logged.scene.balls.size();
    if (!parsed_.has_balls) throw InputError("balls: expected a list");
    if (parsed_.bad_ball) {
        throw InputError(fmt::format(
            "balls[{}]: expected [x, y, vx, vy], [x, y] or null, with a point and no comma in a number",
            *parsed_.bad_ball));
    }
    if (parsed_.balls.size() != balls) {
        throw InputError(
            fmt::format("balls: expected the scene's {}, found {}; one that is out of play is null", balls,
                        parsed_.balls.size()));
    }
    if (parsed_.moves_walls) throw InputError("walls: this carom can't judge walls that move or vanish");
    const bool first = now.logged.frames == 0;
    // A game that is paused may write the same frame again.
    if (!first && time == now.logged.time && parsed_.balls == now.balls) return;
    if (!first && !(time > now.logged.time)) {
        throw InputError(
            fmt::format("time: {} doesn't come after {}; write the simulated time with enough decimals, and "
                        "a new scene line where it starts again",
                        time, now.logged.time));
    }
    // The first frame is often the scene's own numbers, written in another way.
    const bool exact = !now.logged.traced_from.empty();
    if (!first && !exact) note_digits();
    const double span = first ? 0 : span_to(time);
    now.breaks += int(!first && now.broken);
    if (!parsed_.without_velocity.empty() && !now.guesser) {
        now.guesser.emplace(now.logged.scene, now.logged.declared.tolerance, watcher_);
        for (Index ball = 0; ball < now.balls.size(); ++ball) {
            now.guesser->shot(now.logged.time, ball, now.balls[ball]);
        }
    }
    const bool blurred = now.guesser || now.blur.position + now.blur.velocity + now.blur.span > 0;
    const Frame frame{time, std::exchange(now.broken, false) ? 0 : span, parsed_.balls,
                      blurred ? &now.blur : nullptr};
    now.logged.time = time;
    ++now.logged.frames;
    any_frame_ = true;
    now.guesser ? now.guesser->frame(frame, parsed_.without_velocity) : watcher_.frame(frame);
    std::swap(now.balls, parsed_.balls);
}

void LogReader::take_shot() {
    Progress& now = *now_;
    const Index ball = parsed_.index(Key::ball, now.logged.scene.balls.size());
    const double time = parsed_[Key::time].count == 0 ? now.logged.time : parsed_.number(Key::time);
    const bool framed = !now.balls.empty();
    const bool stays = framed && !now.balls[ball].sunk && parsed_[Key::position].count == 0;
    BallState state{.sunk = parsed_.type == "sunk"};
    if (!state.sunk) state.position = stays ? now.balls[ball].position : parsed_.finite_pair(Key::position);
    if (parsed_[Key::velocity].count > 0) state.velocity = parsed_.finite_pair(Key::velocity);
    now.broken |= !state.sunk && parsed_[Key::velocity].count == 0;
    const double rounding =
        2 * now.time_rounding + (now.logged.traced_from.empty() ? 0x1p-22 * std::abs(time) : 0);
    if (framed && std::abs(time - now.logged.time) > rounding) {
        // Only at rest is it known where the other balls are between frames.
        const bool waited =
            time > now.logged.time && !now.guesser && !any_moves(now.balls) && !has_forces(now.logged.scene);
        if (waited) now.logged.time = time;
        now.broken |= !waited;
    }
    if (framed) now.balls[ball] = state;
    now.guesser ? now.guesser->shot(time, ball, state) : watcher_.shot(time, ball, state);
}

bool is_log(const std::filesystem::path& path) {
    bool found = path.extension() == ".jsonl";
    std::size_t bytes = 0;
    if (found || !std::filesystem::is_regular_file(path)) return found;
    read_lines(path, [&](std::span<char> line) {
        found =
            looks_logged({line.data(), line.size()}) && std::string_view(line.data()).contains("\"type\"");
        return !found && (bytes += line.size()) < (1 << 20);
    });
    return found;
}

void read_log(const std::filesystem::path& path, LogWatcher& watcher) {
    LogReader reader(path == "-" ? "standard input" : path.string(), watcher);
    read_lines(path, [&](std::span<char> line) {
        reader.take(line);
        return true;
    });
    reader.finish();
}

void read_log_text(const std::string& text, LogWatcher& watcher) {
    LogReader reader("the moments around a finding", watcher);
    split_lines(text, [&](std::span<char> line) {
        reader.take(line);
        return true;
    });
    reader.finish();
}

}  // namespace carom
