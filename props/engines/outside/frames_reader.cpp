#include <carom/props/engines/outside/frames_reader.hpp>

#include <fmt/format.h>

#include <charconv>

namespace carom {
namespace {

/// Reads tokens from a line. Each `take` skips blanks, and moves on only if its token is there.
class LineCursor {
  public:
    explicit LineCursor(std::string_view line) : line_(line) {}

    bool take(char symbol) {
        skip_blanks();
        if (at_ == line_.size() || line_[at_] != symbol) return false;
        ++at_;
        return true;
    }

    bool take(std::string_view word) {
        skip_blanks();
        if (!line_.substr(at_).starts_with(word)) return false;
        at_ += word.size();
        return true;
    }

    /// Also null; and NaN and infinity as Python, C and, in quotes, .NET and Java write them.
    bool take(double& number) {
        skip_blanks();
        if (take_digits(number)) return true;
        number = std::numeric_limits<double>::quiet_NaN();
        if (take("null")) return true;
        const std::size_t start = at_;
        if (take('"') && take_digits(number) && !std::isfinite(number) && take('"')) return true;
        at_ = start;
        return false;
    }

    bool at_end() {
        skip_blanks();
        return at_ == line_.size();
    }

    [[nodiscard]] Misreading expected(std::string what) const { return {at_, std::move(what)}; }

  private:
    void skip_blanks() {
        while (at_ < line_.size() && static_cast<unsigned char>(line_[at_]) <= ' ') ++at_;
    }

    bool take_digits(double& number) {
        const char* const first = line_.data() + at_;
        const auto [last, error] = std::from_chars(first, line_.data() + line_.size(), number);
        if (error == std::errc::result_out_of_range) {
            number = std::strtod(std::string(first, last).c_str(), nullptr);
        }
        at_ += last - first;
        return last != first;
    }

    std::string_view line_;
    std::size_t at_ = 0;
};

bool take_ball(LineCursor& in, BallState& ball) {
    if (!in.take('[')) return ball.sunk = in.take("null");
    return in.take(ball.position.x) && in.take(',') && in.take(ball.position.y) && in.take(',') &&
           in.take(ball.velocity.x) && in.take(',') && in.take(ball.velocity.y) && in.take(']');
}

std::optional<Misreading> read_one_frame(LineCursor& in, Index balls, std::vector<BallState>& states) {
    if (!in.take('[')) return in.expected("a frame, which is a list of balls");
    for (Index ball = 0; ball < balls; ++ball) {
        if (in.take(']')) {
            return in.expected(
                fmt::format("{} balls in each frame, not {}; a sunk ball is null", balls, ball));
        }
        if ((ball > 0 && !in.take(',')) || !take_ball(in, states.emplace_back())) {
            return in.expected(
                fmt::format("ball {} as four numbers, [x, y, vx, vy], or null once sunk", ball));
        }
    }
    if (in.take(']')) return std::nullopt;
    return in.expected(
        fmt::format("the frame to end after the scene's {} ball{}", balls, balls == 1 ? "" : "s"));
}

}  // namespace

std::optional<Misreading> read_frames(std::string_view line, int frames, Index balls,
                                      std::vector<BallState>& states) {
    LineCursor in(line);
    if (!in.take('{') || !in.take("\"frames\"") || !in.take(':') || !in.take('[')) {
        return in.expected(R"({"frames": [FRAME, ...]} in answer to "advance")");
    }
    for (int frame = 0; frame < frames; ++frame) {
        if (in.take(']')) {
            return in.expected(fmt::format("the {} frames that were asked for, not {}", frames, frame));
        }
        if (frame > 0 && !in.take(',')) return in.expected("a comma and the next frame, all on one line");
        if (auto mistake = read_one_frame(in, balls, states)) return mistake;
    }
    if (!in.take(']')) {
        return in.expected(fmt::format("the list to end after the {} frames asked for", frames));
    }
    // Further keys are the engine's own business.
    if (in.take(',') || (in.take('}') && in.at_end())) return std::nullopt;
    return in.expected("a closing brace, then the end of the line");
}

}  // namespace carom
