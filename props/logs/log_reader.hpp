#pragma once

#include <carom/props/engines/declaration.hpp>
#include <carom/props/logs/log_line.hpp>
#include <carom/props/logs/velocity_guesser.hpp>

#include <filesystem>
#include <memory>

namespace carom {

/// One scene of a log: what its first line says, and what was learnt from the rest.
struct LoggedScene {
    Scene scene;  ///< With no shots and no `expect`, and with the step that was declared.
    Declaration declared;
    std::string header;       ///< The line itself.
    std::uint64_t line = 0;   ///< Its number, from 1.
    std::string traced_from;  ///< For a trace of carom's own: the engine.
    bool has_step = false;

    std::uint64_t frames = 0;           ///< Or stretches of legs.
    double time = 0;                    ///< Seconds, at the latest.
    std::vector<std::string> unjudged;  ///< What the log can't show, as sentences. It is complete at the end.
};

/// Gets each scene of a log, and between `begin` and `end` its motion.
class LogWatcher : public Watcher {
  public:
    /// The scene lives until `end` has returned.
    virtual void begin(const LoggedScene& scene) = 0;
    /// Each line of motion as it was written. `opens` says that it is a frame, or the first of a stretch of
    /// legs.
    virtual void line(std::string_view /*text*/, bool /*opens*/) {}
    virtual void end() {}
};

/// Turns the lines of a log into a stream of motion, in memory that doesn't grow with their number.
class LogReader {
  public:
    /// `source` is for messages.
    LogReader(std::string source, LogWatcher& watcher) : source_(std::move(source)), watcher_(watcher) {}

    /// Takes a line as `read_lines` gives it. Throws `InputError` with its number and the cause.
    void take(std::span<char> text);
    /// Throws `InputError` if there was no frame.
    void finish();

  private:
    using Key = LogLine::Key;

    void take_parsed();
    void begin_scene();
    void end_scene();
    void take_frame();
    double span_to(double time);
    void note_digits();
    void take_shot();
    void take_legs();
    void take_leg();
    void take_impact();
    [[noreturn]] void refuse(std::uint64_t line, std::string_view cause) const;

    /// All that starts afresh with a scene.
    struct Progress {
        LoggedScene logged;
        std::optional<VelocityGuesser> guesser;
        std::vector<BallState> balls;  ///< The latest frame.
        Digits time_digits, position_digits, velocity_digits;
        Blur blur;
        double time_rounding = 0;
        double span = 0;
        bool even = true;    ///< Every span so far was the same.
        bool broken = true;  ///< The next frame starts afresh.
        std::uint64_t breaks = 0;
        Motion motion;
        double motion_end = 0;
        std::size_t legs_left = 0;
    };

    std::string source_;
    LogWatcher& watcher_;
    LogLine parsed_;
    std::string text_;  ///< The line before parsing wrote over it.
    std::uint64_t line_ = 0;
    std::optional<std::pair<std::uint64_t, std::string>> cut_line_;  ///< An error, unless the log ends there.
    std::unique_ptr<Progress> now_;
    bool any_frame_ = false;
};

/// Whether the file has a line that only a log has, near its start.
bool is_log(const std::filesystem::path& path);

void read_log(const std::filesystem::path& path, LogWatcher& watcher);
/// For the moments that a `LogJudge` kept.
void read_log_text(const std::string& text, LogWatcher& watcher);

}  // namespace carom
