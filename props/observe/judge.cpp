#include <carom/props/observe/judge.hpp>

#include <carom/props/checks/finite.hpp>
#include <carom/props/checks/settling.hpp>

#include <utility>

namespace carom {

namespace {

double speed_blur_of(const Frame& frame) {
    if (frame.blur == nullptr) return 0;
    const auto guesses = frame.blur->guesses;
    return allow::rounding(frame.blur->velocity) + (guesses.empty() ? 0 : *std::ranges::max_element(guesses));
}

}  // namespace

void Judge::start(const Scene& scene, const Terms& terms, Outcome& outcome) {
    terms_ = terms;
    verdict_.start(scene, terms.tolerance, terms.skip, outcome);
    list_states(scene, balls_);
    speeds_ = {};
    speed_blur_ = 0;
    frames_.taken = 0;
    moved_until_.reset();
    forced_ = has_forces(scene);
    saw_legs_ = saw_frames_ = false;
    note_energy(0);
}

void Judge::legs(double time, const Motion& motion) {
    assert(!saw_frames_);
    if (!std::exchange(saw_legs_, true)) legs_.start(verdict_);
    legs_.watch(motion, balls_);
    moved_to(time);
}

std::size_t Judge::frames(std::span<const Frame> batch) {
    assert(!saw_legs_ && !batch.empty());
    if (batch.front().span == 0) {
        start_frames(batch.front());
        return 1;
    }
    if (batch.front().span > terms_.step) {
        terms_.step = batch.front().span;
        note_energy(batch.front().time - terms_.step);
    }
    std::span<const BallState> before = balls_;
    const Collisions known = collisions();
    std::size_t taken = 0;
    while (taken < batch.size() && !is_done()) {
        const std::size_t plain = terms_.skims ? frames_.skim(before, batch.subspan(taken)) : 0;
        if (plain > 0) {
            taken += plain;
        } else {
            verdict_.s = batch[taken].time;
            frames_.watch(before, batch[taken++]);
        }
        before = batch[taken - 1].balls;
    }
    if (taken == 0) return 0;
    if (verdict_.scene().expect) note_speeds(balls_, batch.first(taken));
    std::ranges::copy(before, balls_.begin());
    verdict_.s = batch[taken - 1].time;
    speed_blur_ = speed_blur_of(batch[taken - 1]);
    // Verlet's pushes can add energy, which then takes its time to go.
    if (terms_.tolerance.verlet && collisions() != known) note_energy(verdict_.s);
    moved_to(verdict_.s);
    return taken;
}

void Judge::start_frames(const Frame& first) {
    judge_settling();
    verdict_.s = first.time;
    verdict_.hopeless = false;
    std::ranges::copy(first.balls, balls_.begin());
    for (Index ball = 0; ball < balls_.size(); ++ball) {
        const auto& [position, velocity, sunk] = balls_[ball];
        if (!is_in_range(position, velocity)) return void(check_finite(verdict_, ball, position, velocity));
    }
    earlier_ = collisions();
    saw_frames_ = true;
    frames_.start(verdict_, first, terms_.may_take_balls);
    speed_blur_ = speed_blur_of(first);
    note_energy(first.time);
}

void Judge::shot(double time, Index ball, const BallState& state) {
    judge_settling();
    const bool elsewhere = balls_[ball].sunk != state.sunk || balls_[ball].position != state.position;
    balls_[ball] = state;
    verdict_.note_shot(time, ball);
    if (saw_frames_ && elsewhere && !is_done()) frames_.place(ball, state);
    if (saw_frames_) frames_.note_shot(ball);
    note_energy(time);
}

void Judge::note_energy(double time) {
    const bool coasting = !forced_ && any_moves(balls_);
    coasting_since_ = time;
    time_to_settle_ =
        coasting ? time_to_settle(verdict_.scene(), balls_, terms_.step, speed_blur_) : infinity;
}

void Judge::note_speeds(std::span<const BallState> before, std::span<const Frame> batch) {
    for (const Frame& frame : batch) {
        for (Index ball = 0; ball < before.size(); ++ball) {
            if (before[ball].sunk || frame.balls[ball].sunk) continue;
            const Vec2 velocity = frame.balls[ball].velocity;
            speeds_.top = std::max({speeds_.top, length(before[ball].velocity), length(velocity)});
            speeds_.change += length(velocity - before[ball].velocity);
        }
        before = frame.balls;
    }
}

void Judge::moved_to(double time) {
    moved_until_ = time;
    if (terms_.stop_at && !verdict_.is_open(*terms_.stop_at)) verdict_.hopeless = true;
    // A log goes on after the balls have stopped.
    if (!saw_frames_ || time_to_settle_ == infinity || any_moves(balls_)) return;
    judge_settling();
    time_to_settle_ = infinity;
}

void Judge::judge_settling() {
    const auto time = std::exchange(moved_until_, std::nullopt);
    const auto creeps = [&](const BallState& ball) {
        return ball.sunk ||
               allow::creeping(terms_.tolerance, verdict_.scene().physics, ball, balls_met(), terms_.step);
    };
    if (any_moves(balls_) && std::ranges::all_of(balls_, creeps)) return;
    const double deadline =
        coasting_since_ +
        time_to_settle_ / allow::friction_left(terms_.tolerance, saw_frames_ && balls_met());
    if (time && !is_done()) check_settling(verdict_, *time, deadline, !any_moves(balls_));
}

}  // namespace carom
