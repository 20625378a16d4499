#include <carom/props/observe/judge.hpp>

#include <carom/props/checks/settling.hpp>

#include <utility>

namespace carom {

void Judge::start(const Scene& scene, const Terms& terms, Outcome& outcome) {
    terms_ = terms;
    verdict_.start(scene, terms.tolerance, terms.skip, outcome);
    list_states(scene, balls_);
    speeds_ = {};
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
        saw_frames_ = true;
        std::copy(batch.front().balls.begin(), batch.front().balls.end(), balls_.begin());
        frames_.start(verdict_, balls_);
        return 1;
    }
    std::span<const BallState> before = balls_;
    std::size_t taken = 0;
    while (taken < batch.size() && !is_done()) {
        if (const std::size_t plain = frames_.skim(before, batch.subspan(taken)); plain > 0) {
            taken += plain;
        } else {
            verdict_.s = batch[taken].time;
            frames_.watch(before, batch[taken++]);
        }
        before = batch[taken - 1].balls;
    }
    if (taken == 0) return 0;
    if (verdict_.scene().expect) note_speeds(balls_, batch.first(taken));
    std::copy(before.begin(), before.end(), balls_.begin());
    verdict_.s = batch[taken - 1].time;
    moved_to(verdict_.s);
    return taken;
}

void Judge::shot(double time, Index ball, const BallState& state) {
    judge_settling();
    const bool elsewhere = balls_[ball].sunk != state.sunk || balls_[ball].position != state.position;
    balls_[ball] = state;
    if (saw_frames_ && elsewhere) frames_.place(ball, state);
    frames_.note_shot();
    note_energy(time);
}

void Judge::note_energy(double time) {
    const bool coasting = !forced_ && any_moves(balls_);
    settled_by_ = coasting ? time + time_to_settle(verdict_.scene(), balls_, terms_.step) : infinity;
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
}

void Judge::judge_settling() {
    const auto time = std::exchange(moved_until_, std::nullopt);
    if (time && !is_done()) check_settling(verdict_, *time, settled_by_, !any_moves(balls_));
}

}  // namespace carom
