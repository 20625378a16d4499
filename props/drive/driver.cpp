#include <carom/props/drive/driver.hpp>

#include <carom/core/game/return_spot.hpp>
#include <carom/core/math/random.hpp>
#include <carom/props/model/errors.hpp>

#include <fmt/format.h>

namespace carom {
namespace {

/// Frames are asked for in batches, which saves round trips to an outside engine.
constexpr std::size_t most_frames_in_a_batch = 64;
constexpr std::size_t most_states_in_a_batch = 16384;

/// A scene in which nothing should happen is played this long, to see that nothing does.
constexpr std::uint64_t idle_frames = 60;

}  // namespace

void Driver::play(const Scene& scene, const PlayOptions& options, std::span<Watcher* const> watchers,
                  bool ragged, Outcome& outcome) {
    scene_ = &scene;
    options_ = &options;
    watchers_ = watchers;
    outcome_ = &outcome;
    dt_ = step_of(scene, engine_.declaration());
    legs_seen_ = frame_ = mover_ = 0;
    ragged_ = ragged;
    forced_ = has_forces(scene);
    stopped_ = false;
    overrun_.clear();
    list_states(scene, outcome.balls);
    at_rest_ = is_at_rest(outcome.balls);
    outcome.time = 0;
    outcome.shots = at_rest_ ? 0 : 1;
    for (Watcher* watcher : watchers) {
        if (legs_ == nullptr) watcher->frame({.balls = outcome.balls});
    }
    engine_.load(scene);

    for (const Shot& shot : scene.shots) {
        advance(std::min(shot.time.value_or(scene.duration), scene.duration));
        if (stopped_ || !(shot.time ? *shot.time <= scene.duration : at_rest_)) break;
        shoot(shot);
    }
    if (outcome.shots == 0 && !stopped_) play_at_rest();
    advance(scene.duration);
}

bool Driver::is_at_rest(std::span<const BallState> balls) {
    if (forced_ || (mover_ < balls.size() && is_moving(balls[mover_]))) return false;
    for (mover_ = 0; mover_ < balls.size() && !is_moving(balls[mover_]);) ++mover_;
    return mover_ == balls.size();
}

std::uint64_t Driver::frames_in(double seconds) const {
    return std::uint64_t(std::ceil(seconds / dt_ - 1e-6));
}

void Driver::place(Index ball, const BallState& state) {
    outcome_->balls[ball] = state;
    for (Watcher* watcher : watchers_) watcher->shot(outcome_->time, ball, state);
}

void Driver::shoot(const Shot& shot) {
    if (at_rest_ && shot.time > outcome_->time) {
        if (legs_ != nullptr) legs_->wait(*shot.time);
        frame_ = frames_in(*shot.time);
        outcome_->time = legs_ != nullptr ? *shot.time : double(frame_) * dt_;
    }
    const std::vector<BallState>& balls = outcome_->balls;
    for (Index ball = 0; ball < overrun_.size(); ++ball) {
        if (overrun_[ball] != balls[ball]) place(ball, overrun_[ball]);
    }
    overrun_.clear();
    const auto set = [&](Index ball, Vec2 position, Vec2 velocity) {
        place(ball, {position, velocity});
        engine_.set(ball, position, velocity);
    };
    if (balls.front().sunk) {
        if (const auto spot = return_spot(*scene_, balls)) set(0, *spot, {});
    }
    if (balls[shot.ball].sunk) return;
    set(shot.ball, balls[shot.ball].position, shot.velocity);
    ++outcome_->shots;
    at_rest_ = is_at_rest(balls);
}

// Even a table at rest may have a ball over a pocket, or two in one place.
void Driver::play_at_rest() {
    at_rest_ = false;
    if (legs_ != nullptr) return;
    const std::vector<BallState> start = outcome_->balls;
    const std::uint64_t first = frame_;
    const std::uint64_t last =
        std::min(first + idle_frames, std::max(first + 1, frames_in(scene_->duration)));
    while (frame_ < last && !stopped_ && !start.empty()) {
        at_rest_ = false;
        advance_frames(frame_ + 1);
    }
    if (outcome_->balls == start) outcome_->time = double(first) * dt_;
}

void Driver::answered() {
    if (options_->pulse != nullptr) options_->pulse->fetch_add(1, std::memory_order_relaxed);
    stopped_ = stopped_ || (!watchers_.empty() && watchers_.front()->is_done());
}

void Driver::advance(double until) {
    legs_ != nullptr ? advance_legs(until) : advance_frames(frames_in(until));
}

void Driver::advance_legs(double until) {
    Random frame_times(outcome_->shots);
    while (!at_rest_ && !stopped_ && outcome_->time < until) {
        const double before = outcome_->time;
        // Frames grow with the time, so that a long scene takes few of them.
        const double frame = ragged_ ? (before + 16 * dt_) * frame_times.uniform(0.01, 0.5) : infinity;
        outcome_->time = legs_->advance_legs(std::min(until, before + frame), motion_);
        for (Watcher* watcher : watchers_) watcher->legs(outcome_->time, motion_);
        const double s = motion_.to, pace = motion_.base.pace_at(s);
        BallState* const balls = outcome_->balls.data();
        // A later leg of a ball overwrites an earlier one, which costs less than telling them apart.
        for (const Leg& leg : motion_.legs) {
            balls[leg.ball] = {position_at(leg, s), pace * velocity_at(leg, s), leg.sunk};
        }
        at_rest_ = is_at_rest(outcome_->balls);
        legs_seen_ += motion_.legs.size();
        stopped_ = legs_seen_ > options_->most_legs && outcome_->time - before > 1e-4 * dt_;
        answered();
    }
}

void Driver::advance_frames(std::uint64_t last_frame) {
    if (ragged_) return advance_ragged_frames(last_frame);
    const std::size_t count = outcome_->balls.size();
    while (!at_rest_ && !stopped_ && frame_ < last_frame && count > 0) {
        const std::uint64_t batch =
            std::clamp<std::size_t>(most_states_in_a_batch / count, 1, most_frames_in_a_batch);
        states_.clear();
        engine_.advance(int(std::min(batch, last_frame - frame_)), dt_, states_);
        if (states_.empty() || states_.size() % count != 0) {
            throw RunError(fmt::format(
                "{} appended {} ball states to a scene of {} balls; each frame must list every ball.",
                engine_.declaration().name, states_.size(), count));
        }
        show_frames();
        answered();
    }
}

void Driver::show_frames() {
    const std::size_t count = outcome_->balls.size();
    frames_.resize(states_.size() / count);
    std::size_t shown = 0;
    for (; shown < frames_.size() && !at_rest_; ++shown) {
        frames_[shown] = {
            double(std::int64_t(frame_ + shown + 1)) * dt_, dt_, {&states_[shown * count], count}};
        at_rest_ = is_at_rest(frames_[shown].balls);
    }
    for (Watcher* watcher : watchers_) shown = watcher->frames({frames_.data(), shown});
    assert(shown > 0);
    const Frame& last = frames_[shown - 1];
    frame_ += shown;
    outcome_->time = last.time;
    std::ranges::copy(last.balls, outcome_->balls.begin());
    if (shown < frames_.size()) overrun_.assign(states_.end() - std::ptrdiff_t(count), states_.end());
}

// Sixteen usual frames are cut into another number of equal ones, a hair too long so that rounding leaves no
// step owing.
void Driver::advance_ragged_frames(std::uint64_t last_frame) {
    std::vector<BallState>& balls = outcome_->balls;
    Random frame_times(outcome_->shots);
    while (!at_rest_ && frame_ < last_frame && !balls.empty()) {
        const int sixteenths = frame_times.pick({4, 8, 15, 16, 17, 32, 64});
        const int usual_frames = int(std::min<std::uint64_t>(16, last_frame - frame_));
        const int frames = usual_frames == 16 ? sixteenths : usual_frames * std::max(1, sixteenths / 16);
        states_.clear();
        engine_.advance(frames, (1 + 1e-12) * dt_ * usual_frames / frames, states_);
        if (states_.size() >= balls.size()) {
            std::copy(states_.end() - std::ssize(balls), states_.end(), balls.begin());
        }
        frame_ += usual_frames;
        outcome_->time = double(frame_) * dt_;
        at_rest_ = is_at_rest(balls);
        answered();
    }
}

}  // namespace carom
