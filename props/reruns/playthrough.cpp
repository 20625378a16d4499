#include <carom/props/reruns/playthrough.hpp>

#include <carom/core/game/return_spot.hpp>
#include <carom/core/math/random.hpp>
#include <carom/props/checks/settling.hpp>
#include <carom/props/model/digest.hpp>
#include <carom/props/model/errors.hpp>

namespace carom {
namespace {

/// Frames are asked for in batches, which saves round trips to an outside engine.
constexpr std::size_t most_frames_in_a_batch = 64;
constexpr std::size_t most_states_in_a_batch = 16384;

/// A scene in which nothing should happen is played this long, to see that nothing does.
constexpr std::uint64_t idle_frames = 60;

}  // namespace

void Run::play(const Scene& scene, const PlayOptions& options, const RunOptions& how, Outcome& outcome) {
    options_ = &options;
    how_ = how;
    outcome_ = &outcome;
    try {
        start(scene);
        play_shots();
        verdict_.pass(Property::crash);
        verdict_.pass(Property::hang);
    } catch (const EngineFailure& failure) {
        verdict_.pass(failure.property);
        verdict_.add({.property = failure.property,
                      .time = outcome.time,
                      .message = failure.what(),
                      .log = failure.log});
        verdict_.hopeless = true;
    }
    finish();
}

double Run::first_crowd() const {
    return has_legs() ? leg_observer_.first_crowd() : frame_observer_.first_crowd();
}

bool Run::is_moving(std::span<const BallState> balls) const {
    return forced_ || std::any_of(balls.begin(), balls.end(), [](const BallState& ball) {
               return !ball.sunk && !is_zero(ball.velocity);
           });
}

void Run::start(const Scene& scene) {
    scene_ = &scene;
    const Declaration& engine = engine_.declaration();
    verdict_.start(scene, engine.tolerance, options_->skip, *outcome_);
    dt_ = engine.step.value_or(scene.physics.step);
    frame_ = 0;
    legs_seen_ = 0;
    speeds_ = {};
    forced_ = has_forces(scene);
    overrun_.clear();
    outcome_->time = 0;
    outcome_->collisions = {};
    std::vector<BallState>& balls = outcome_->balls;
    balls.resize(scene.balls.size());
    for (std::size_t i = 0; i < balls.size(); ++i) {
        balls[i] = {scene.balls[i].position, scene.balls[i].velocity};
    }
    at_rest_ = !is_moving(balls);
    outcome_->shots = at_rest_ ? 0 : 1;
    settled_by_ = infinity;
    if (!at_rest_) note_energy();
    if (how_.observed) {
        has_legs() ? leg_observer_.start(verdict_) : frame_observer_.start(verdict_, dt_, balls);
    }
    if (options_->recorder != nullptr && !has_legs()) options_->recorder->frame(0, balls);
    engine_.load(scene);
}

void Run::play_shots() {
    const double duration = scene_->duration;
    for (const Shot& shot : scene_->shots) {
        advance(std::min(shot.time.value_or(duration), duration));
        if (verdict_.hopeless || !(shot.time ? *shot.time <= duration : at_rest_)) break;
        if (shot.time && at_rest_) wait(*shot.time);
        shoot(shot);
    }
    if (outcome_->shots == 0 && !verdict_.hopeless) play_at_rest();
    advance(duration);
}

// Even a table at rest may have a ball over a pocket, or two in one place.
void Run::play_at_rest() {
    at_rest_ = false;
    if (has_legs()) return;
    const std::vector<BallState> start = outcome_->balls;
    const std::uint64_t first = frame_;
    const std::uint64_t last =
        std::min(first + idle_frames, std::max(first + 1, frames_in(scene_->duration)));
    do {
        at_rest_ = false;
        advance_frames(double(frame_ + 1) * dt_);
    } while (frame_ < last && !verdict_.hopeless && !start.empty());
    if (outcome_->balls == start) outcome_->time = double(first) * dt_;
}

void Run::shoot(const Shot& shot) {
    std::vector<BallState>& balls = outcome_->balls;
    const auto place = [&](Index ball, const BallState& state) {
        const bool elsewhere = balls[ball].sunk != state.sunk || balls[ball].position != state.position;
        balls[ball] = state;
        if (elsewhere && how_.observed && !has_legs()) frame_observer_.place(ball, state);
    };
    const auto set = [&](Index ball, Vec2 position, Vec2 velocity) {
        place(ball, {position, velocity});
        engine_.set(ball, position, velocity);
        if (options_->recorder != nullptr) options_->recorder->shot(outcome_->time, ball, balls[ball]);
    };
    for (Index ball = 0; ball < overrun_.size(); ++ball) place(ball, overrun_[ball]);
    overrun_.clear();
    if (balls.front().sunk) {
        if (const auto spot = return_spot(*scene_, balls)) set(0, *spot, {});
    }
    if (balls[shot.ball].sunk) return;
    set(shot.ball, balls[shot.ball].position, shot.velocity);
    frame_observer_.note_shot();
    ++outcome_->shots;
    at_rest_ = !is_moving(balls);
    note_energy();
}

void Run::note_energy() {
    if (how_.observed && !forced_) {
        settled_by_ = outcome_->time + time_to_settle(*scene_, outcome_->balls, dt_);
    }
}

std::uint64_t Run::frames_in(double seconds) const { return std::uint64_t(std::ceil(seconds / dt_ - 1e-6)); }

void Run::wait(double until) {
    if (until <= outcome_->time) return;
    if (has_legs()) {
        legs_->wait(until);
        outcome_->time = until;
    } else {
        frame_ = frames_in(until);
        outcome_->time = double(frame_) * dt_;
    }
}

void Run::answered() {
    if (options_->pulse != nullptr) options_->pulse->fetch_add(1, std::memory_order_relaxed);
    if (options_->stop_at && !verdict_.is_open(*options_->stop_at)) verdict_.hopeless = true;
}

void Run::advance(double until) {
    if (at_rest_ || verdict_.hopeless) return;
    has_legs() ? advance_legs(until) : advance_frames(until);
    if (!verdict_.hopeless) check_settling(verdict_, outcome_->time, settled_by_, at_rest_);
}

void Run::advance_legs(double until) {
    std::vector<BallState>& balls = outcome_->balls;
    Random frame_times(outcome_->shots);
    while (!at_rest_ && !verdict_.hopeless && outcome_->time < until) {
        // Frames grow with the time, so that a long scene takes few of them.
        const double frame =
            how_.ragged ? (outcome_->time + 16 * dt_) * frame_times.uniform(0.01, 0.5) : infinity;
        const double before = outcome_->time;
        outcome_->time = legs_->advance_legs(std::min(until, outcome_->time + frame), motion_);
        if (options_->recorder != nullptr) options_->recorder->legs(motion_);
        if (how_.observed) {
            leg_observer_.watch(motion_, balls);
        } else {
            for (const Leg& leg : motion_.legs) balls[leg.ball] = state_at(leg, motion_.base, motion_.to);
        }
        at_rest_ = !is_moving(balls);
        legs_seen_ += motion_.legs.size();
        if (legs_seen_ > options_->most_legs && outcome_->time - before > 1e-4 * dt_) {
            verdict_.hopeless = true;
        }
        answered();
    }
}

void Run::advance_frames(double until) {
    const std::uint64_t last_frame = frames_in(until);
    if (how_.ragged) return advance_ragged_frames(last_frame);
    std::vector<BallState>& balls = outcome_->balls;
    const std::size_t count = std::max<std::size_t>(balls.size(), 1);
    const std::uint64_t batch =
        std::clamp<std::size_t>(most_states_in_a_batch / count, 1, most_frames_in_a_batch);
    while (!at_rest_ && !verdict_.hopeless && frame_ < last_frame) {
        frames_.clear();
        engine_.advance(int(std::min(batch, last_frame - frame_)), dt_, frames_);
        if (frames_.empty() || frames_.size() % count != 0) {
            if (balls.empty()) return;
            throw RunError(fmt::format(
                "{} appended {} ball states to a scene of {} balls; each frame must list every ball.",
                engine_.declaration().name, frames_.size(), balls.size()));
        }
        if (scene_->expect) note_speeds();
        take_frames();
        answered();
    }
}

void Run::note_speeds() {
    const std::vector<BallState>& start = outcome_->balls;
    for (std::size_t i = 0; i < frames_.size(); ++i) {
        const BallState& before = i < start.size() ? start[i] : frames_[i - start.size()];
        if (before.sunk || frames_[i].sunk) continue;
        speeds_.top = std::max({speeds_.top, length(before.velocity), length(frames_[i].velocity)});
        speeds_.change += length(frames_[i].velocity - before.velocity);
    }
}

void Run::take_frames() {
    std::vector<BallState>& balls = outcome_->balls;
    const std::size_t count = balls.size();
    std::span<const BallState> before = balls;
    std::span<const BallState> rest = frames_;
    const auto move_on = [&](std::size_t frames) {
        frame_ += frames;
        verdict_.s = outcome_->time = double(frame_) * dt_;
        before = rest.subspan((frames - 1) * count, count);
        rest = rest.subspan(frames * count);
    };
    const bool skims = how_.observed && options_->recorder == nullptr;
    while (!rest.empty() && !at_rest_ && !verdict_.hopeless) {
        if (const std::size_t plain = skims ? frame_observer_.skim(before, rest) : 0; plain > 0) {
            move_on(plain);
        }
        if (rest.empty()) break;
        const auto was = before;
        move_on(1);
        at_rest_ = !(how_.observed ? frame_observer_.watch(was, before) || forced_ : is_moving(before));
        if (options_->recorder != nullptr) options_->recorder->frame(outcome_->time, before);
    }
    std::copy(before.begin(), before.end(), balls.begin());
    if (!rest.empty()) overrun_.assign(rest.last(count).begin(), rest.end());
}

// The frames are powers of two times the usual one, so that their sum is exact and ends on a usual frame.
void Run::advance_ragged_frames(std::uint64_t last_frame) {
    std::vector<BallState>& balls = outcome_->balls;
    Random frame_times(outcome_->shots);
    while (!at_rest_ && frame_ < last_frame && !balls.empty()) {
        const double size = frame_times.pick({0.25, 0.5, 1.0, 2.0, 4.0});
        const std::uint64_t usual_frames = std::min<std::uint64_t>(16, last_frame - frame_);
        const double fitting = usual_frames == 16 ? size : std::min(size, 1.0);
        frames_.clear();
        engine_.advance(int(double(usual_frames) / fitting), fitting * dt_, frames_);
        if (frames_.size() >= balls.size()) {
            std::copy(frames_.end() - std::ssize(balls), frames_.end(), balls.begin());
        }
        frame_ += usual_frames;
        outcome_->time = double(frame_) * dt_;
        at_rest_ = !is_moving(balls);
        answered();
    }
}

void Run::finish() {
    for (BallState& ball : outcome_->balls) {
        if (ball.sunk) ball = {.sunk = true};
    }
    const Collisions seen = how_.observed && !has_legs() ? frame_observer_.collisions() : Collisions{};
    outcome_->collisions = engine_.collisions().value_or(seen);
    outcome_->digest = digest_of(outcome_->time, outcome_->balls, scratch_);
    verdict_.base = {};
    verdict_.s = outcome_->time;
}

}  // namespace carom
