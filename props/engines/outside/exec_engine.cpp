#include <carom/props/engines/outside/conversation.hpp>
#include <carom/props/engines/outside/frames_reader.hpp>
#include <carom/props/engines/outside/greeting.hpp>
#include <carom/props/engines/outside/outside.hpp>
#include <carom/props/engines/outside/probe.hpp>
#include <carom/props/files/scene_file.hpp>
#include <carom/props/model/errors.hpp>

#include <fmt/format.h>

#include <chrono>
#include <utility>

namespace carom {
namespace {

constexpr std::size_t longest_greeting = std::size_t{64} << 20U;
/// Four numbers take about 100 bytes. The rest is for engines that print every decimal.
constexpr std::size_t most_bytes_a_ball = 2000;
constexpr std::size_t spare_reply_bytes = std::size_t{1} << 20U;

/// A JVM or `dotnet run` takes far longer to start than to answer.
double time_to_start(double timeout) { return std::max(3 * timeout, 5.0); }

/// The part of a line around `offset`.
std::string excerpt_of(std::string_view line, std::size_t offset) {
    constexpr std::size_t reach = 70;
    line = line.substr(0, line.find_last_not_of("\r\n") + 1);
    const std::size_t first = std::min(offset, line.size()) - std::min({offset, line.size(), reach});
    return fmt::format("{}{}{}", first > 0 ? "..." : "", line.substr(first, 2 * reach),
                       first + 2 * reach < line.size() ? "..." : "");
}

std::string with_log(const std::string& message, const std::string& log) {
    return log.empty() ? message : fmt::format("{}\nThe end of its log:\n{}", message, log);
}

std::string load_message(const Scene& scene) { return fmt::format("{{\"load\": {}}}\n", scene_line(scene)); }

std::string advance_message(int frames, double dt) {
    return fmt::format("{{\"advance\": {{\"frames\": {}, \"dt\": {}}}}}\n", frames, dt);
}

class ExecEngine final : public Engine {
  public:
    ExecEngine(std::string command, double timeout, Pulse pulse)
        : command_(std::move(command)), timeout_(timeout), pulse_(pulse), declaration_(start()) {}

    [[nodiscard]] const Declaration& declaration() const override { return declaration_; }

    void load(const Scene& scene) override {
        if (!talk_) start();
        talk_->forget_log();
        balls_ = ball_count(scene);
        history_.clear();
        last_frame_.clear();
        // Messages with no reply travel with the next `advance`.
        tell(load_message(scene));
    }

    void set(Index ball, Vec2 position, Vec2 velocity) override {
        tell(fmt::format("{{\"set\": {{\"ball\": {}, \"position\": [{}, {}], \"velocity\": [{}, {}]}}}}\n",
                         ball, position.x, position.y, velocity.x, velocity.y));
    }

    void advance(int frames, double dt, std::vector<BallState>& states) override {
        try {
            ask(frames, dt, states);
        } catch (const EngineFailure& failure) {
            // The timeout is for one frame, so an engine that is silent over many may only be slow.
            if (failure.property != Property::hang || frames == 1 || std::exchange(one_at_a_time_, true)) {
                throw;
            }
            if (!catch_up()) throw;
            const auto start = std::chrono::steady_clock::now();
            ask(frames, dt, states);
            // If they come quickly now, it did hang, and the restart cured that.
            if (std::chrono::steady_clock::now() - start < std::chrono::duration<double>(timeout_ / 2)) throw;
        }
        if (history_.back().frames == 0 || history_.back().dt != dt) history_.push_back({.dt = dt});
        history_.back().frames += frames;
        last_frame_.assign(states.end() - balls_, states.end());
    }

  private:
    /// A message with no reply, or else some frames.
    struct Past {
        std::string message;
        std::int64_t frames = 0;
        double dt = 0;
    };

    void tell(std::string message) {
        talk_->send(message);
        history_.push_back({std::move(message)});
    }

    void ask(int frames, double dt, std::vector<BallState>& states) {
        const int batch = one_at_a_time_ ? 1 : frames;
        for (int done = 0; done < frames; done += batch) {
            if (const std::string* extra = talk_->waiting()) {
                refuse(*extra, {0, R"(one answer to each "advance", and none to "load" or "set")"});
            }
            talk_->send(advance_message(batch, dt));
            const std::string line = await_frames(batch);
            if (const auto mistake = read_frames(line, batch, balls_, states)) refuse(line, *mistake);
            answers_ = true;
            beat(pulse_);
        }
    }

    /// Starts the command again, and takes it through the scene so far. Returns whether it ends where it was.
    bool catch_up() {
        start();
        std::vector<BallState> frame;
        for (const auto& [message, frames, dt] : history_) {
            talk_->send(message);
            for (std::int64_t done = 0; done < frames; ++done) {
                frame.clear();
                ask(1, dt, frame);
            }
        }
        return frame == last_frame_;
    }

    Declaration start() {
        auto talk = std::make_unique<Conversation>(command_);
        try {
            Declaration declared = read_greeting(talk->receive(time_to_start(timeout_), longest_greeting));
            talk_ = std::move(talk);
            return declared;
        } catch (const EngineFailure& failure) {
            throw RunError(with_log(
                fmt::format(
                    "Can't start `{}`. {}\nIt must first write and flush one line such as "
                    R"({{"carom": 1, "name": "my-engine"}}, with "carom" as the first key.{})",
                    command_, failure.what(),
                    failure.property == Property::hang ? " If it is only slow, raise --timeout." : ""),
                failure.log));
        }
    }

    /// A new process that hangs on its first scene may only have been given a hard one.
    bool ever_answers() {
        if (answers_) return *answers_;
        const Scene table = probe_table(declaration_);
        start();
        const auto talk = std::move(talk_);
        talk->send(load_message(table) + advance_message(1, table.physics.step));
        try {
            talk->receive(timeout_, spare_reply_bytes);
            return answers_.emplace(true);
        } catch (const EngineFailure& failure) {
            return answers_.emplace(failure.property != Property::hang);
        }
    }

    std::string await_frames(int frames) {
        try {
            return talk_->receive(timeout_, spare_reply_bytes + most_bytes_a_ball * frames * balls_);
        } catch (const EngineFailure& failure) {
            talk_.reset();
            if (failure.property != Property::hang || ever_answers()) throw;
            throw EngineFailure(
                Property::hang,
                fmt::format(
                    R"({} It doesn't answer for a ball at rest either: is each answer one flushed line that starts with {{"frames"?)",
                    failure.what()),
                failure.log);
        }
    }

    [[noreturn]] void refuse(const std::string& line, const Misreading& mistake) {
        const std::string message =
            with_log(fmt::format("{} broke the protocol: expected {}. At column {} of its line:\n  {}",
                                 declaration_.name, mistake.expected, mistake.offset + 1,
                                 excerpt_of(line, mistake.offset)),
                     talk_->log_end());
        talk_.reset();
        throw RunError(message);
    }

    std::string command_;
    double timeout_;
    Pulse pulse_;
    std::unique_ptr<Conversation> talk_;  ///< Null from a failure until the next `load`.
    Declaration declaration_;
    Index balls_ = 0;
    std::vector<Past> history_;  ///< Since `load`.
    std::vector<BallState> last_frame_;
    bool one_at_a_time_ = false;
    std::optional<bool> answers_;  ///< Once it is known.
};

}  // namespace

std::unique_ptr<Engine> make_exec_engine(const std::string& command, double timeout, Pulse pulse) {
    return std::make_unique<ExecEngine>(command, timeout, pulse);
}

}  // namespace carom
