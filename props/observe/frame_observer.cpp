#include <carom/props/observe/frame_observer.hpp>

#include <carom/props/checks/escape.hpp>
#include <carom/props/checks/finite.hpp>
#include <carom/props/checks/free_flight.hpp>
#include <carom/props/observe/frame_normal.hpp>

#include <cstring>
#include <numeric>

namespace carom {

void FrameObserver::start(Verdict& verdict, const Frame& first, bool may_take_balls) {
    const std::span<const BallState> balls = first.balls;
    may_take_balls_ = may_take_balls;
    const Scene& scene = verdict.scene();
    frame_.verdict = &verdict;
    frame_.scene = &scene;
    frame_.walls = wall_count(scene);
    frame_.tolerance = verdict.tolerance();
    frame_.dt = 0;
    // Frame 0 stands for "never".
    frame_.frame = 2;
    verdict.state_of = [this](Index ball) {
        return BallState{frame_.moves[ball].start, frame_.moves[ball].velocity, before_[ball].sunk};
    };
    frame_.flight.start(verdict);
    take_blur(first);
    frame_.moves.resize(balls.size());
    frame_.neighbours.reset(scene, 5 * smallest_radius(scene));
    contacts_.start(frame_);
    impacts_.start(frame_);
    energy_.start(first.time);
    active_.clear();
    shot_ = true;
    active_in_.assign(balls.size(), 0);
    for (Index ball = 0; ball < balls.size(); ++ball) place(ball, balls[ball]);
}

void FrameObserver::take_blur(const Frame& frame) {
    frame_.flight.set_blur(frame.blur);
    frame_.grain = frame.blur ? allow::rounding(frame.blur->position) : 0;
}

void FrameObserver::stand(Index ball, const BallState& state) {
    // A ball that seems to lie still may have been nudged, and stopped again within the frame.
    frame_.moves[ball] = {.start = state.position,
                          .end = state.position,
                          .shift_slack = frame_.tolerance.precision * rough_length(state.position),
                          .stop = std::max(frame_.scene->physics.stop_speed, frame_.tolerance.sleep_speed)};
}

void FrameObserver::place(Index ball, const BallState& state) {
    if (state.sunk) return frame_.neighbours.remove(ball);
    stand(ball, state);
    const double radius = frame_.scene->balls[ball].radius;
    frame_.neighbours.cover(
        ball, grown({state.position, state.position}, radius + frame_.margin(radius, state.position)),
        radius / 8);
    contacts_.note_start(frame_, ball);
}

/// Returns whether the ball is active: it moved, or should have.
[[gnu::always_inline]] inline bool FrameObserver::look_at(Index ball, const BallState& was,
                                                          const BallState& now) {
    Verdict& verdict = *frame_.verdict;
    if (was.sunk) [[unlikely]] {
        if (now.sunk) return false;
        fail_return(verdict, ball);
        verdict.hopeless = true;
        return false;
    }
    const bool still = is_zero(was.velocity) && now == was;
    if (still && !frame_.flight.has_forces() && !contacts_.is_deep(ball, frame_.frame)) return false;
    if (now.sunk) [[unlikely]] {
        sinking_.push_back(ball);
    } else if (!check_finite(verdict, ball, now.position, now.velocity)) {
        return false;
    }
    active_in_[ball] = frame_.frame;
    return true;
}

// The balls between those that were active lay still, so one comparison of their bytes nearly always shows
// that they still do. Bytes that differ, if only in padding, get a closer look.
inline bool FrameObserver::same_balls_rest(std::span<const BallState> before,
                                           std::span<const BallState> after) const {
    const auto same = [&](std::size_t first, std::size_t last) {
        return first == last || std::memcmp(static_cast<const void*>(&before[first]), &after[first],
                                            (last - first) * sizeof(BallState)) == 0;
    };
    std::size_t next = 0;
    for (const Index ball : active_) {
        if (!same(next, ball)) return false;
        next = ball + 1;
    }
    return same(next, after.size());
}

inline bool FrameObserver::must_look_at_all() const {
    return shot_ || frame_.flight.has_forces() || contacts_.any_deep(frame_.frame);
}

[[gnu::always_inline]] inline bool FrameObserver::cruises(Index ball, std::span<const BallState> before,
                                                          const BallState& after) {
    if (after.sunk || before[ball].sunk || is_zero(after.velocity) ||
        !is_in_range(after.position, after.velocity)) {
        return false;
    }
    Move move;
    frame_.flight.measure<true>(ball, before, after, move);
    frame_.moves[ball].start = move.start;
    frame_.moves[ball].end = move.end;
    const auto& bounds = frame_.scene->bounds;
    return !move.disturbed() &&
           count_inside(frame_.range_of(ball, move), frame_.neighbours.fat_box_of(ball)) != 0 &&
           (!bounds || count_inside({move.end, move.end}, *bounds) != 0);
}

[[gnu::flatten]] std::size_t FrameObserver::skim(std::span<const BallState> before,
                                                 std::span<const Frame> frames) {
    if (must_look_at_all() || !frame_.flight.is_coasting() || active_.empty()) return 0;
    const auto is_plain = [&](std::span<const BallState> after) {
        for (const Index ball : active_) {
            if (!cruises(ball, before, after[ball])) return false;
        }
        for (const Index ball : active_) {
            if (!FrameContacts::is_clear(frame_, ball)) return false;
        }
        return same_balls_rest(before, after);
    };
    // Frames that come together have one blur.
    take_blur(frames.front());
    std::size_t count = 0;
    while (count < frames.size() && frames[count].span == frame_.dt && is_plain(frames[count].balls)) {
        before = frames[count++].balls;
    }
    frame_.frame += count;
    for (const Index ball : active_) active_in_[ball] = frame_.frame;
    for (const Property property : {Property::finite, Property::free_flight}) {
        frame_.verdict->pass(property, count * active_.size());
    }
    if (frame_.scene->bounds) frame_.verdict->pass(Property::escape, count * active_.size());
    return count;
}

inline void FrameObserver::list_active(std::span<const BallState> before, std::span<const BallState> after) {
    if (must_look_at_all() || !same_balls_rest(before, after)) {
        shot_ = false;
        active_.resize(after.size());
        std::ranges::iota(active_, Index{0});
    }
    auto kept = active_.begin();
    for (const Index ball : active_) {
        if (look_at(ball, before[ball], after[ball])) {
            *kept++ = ball;
        } else if (active_in_[ball] + 1 == frame_.frame) {
            // A message may say where a ball sank.
            stand(ball, before[ball].sunk ? BallState{frame_.moves[ball].start} : before[ball]);
        }
    }
    active_.erase(kept, active_.end());
}

[[gnu::flatten]] void FrameObserver::watch(std::span<const BallState> before, const Frame& next) {
    const std::span<const BallState> after = next.balls;
    assert(next.span > 0 && after.size() == frame_.moves.size());
    if (next.span != frame_.dt) frame_.flight.set_span(frame_.dt = next.span);
    take_blur(next);
    before_ = before;
    frame_.verdict->step = next.span;
    const std::uint64_t frame = ++frame_.frame;
    sinking_.clear();
    list_active(before, after);
    if (frame_.verdict->hopeless) return;

    if (active_.empty()) frame_.verdict->pass(Property::free_flight);
    if (!frame_.scene->springs.empty()) note_unrest(before, after);
    frame_.disturbed.clear();
    frame_.flight.note_calm(before);
    for (const Index ball : active_) follow(ball, before, after[ball]);
    if (!frame_.disturbed.empty()) impacts_.watch(frame_, contacts_, energy_);
    if (frame_.flight.has_forces()) energy_.watch(frame_, before, after);
    for (const Index ball : active_) {
        contacts_.watch(frame_, ball,
                        [&](Index other) { return other < ball && active_in_[other] == frame; });
    }
    for (const Index ball : sinking_) watch_sinking(ball);
}

[[gnu::noinline]] void FrameObserver::note_unrest(std::span<const BallState> before,
                                                  std::span<const BallState> after) {
    frame_.flight.note_unrest(before, after);
    for (const Index ball : active_) measure(ball, before, after[ball]);
    double speed = 0;
    bool at_a_spring = false;
    for (const Index ball : active_) {
        if (!meets_anything(frame_, ball)) continue;
        speed = std::max(speed, frame_.moves[ball].top_speed());
        // Pushes can take it out of an overlap and back.
        frame_.for_each_near(ball, [&](const Touch& touch) {
            const Encounter encounter = frame_.encounter(touch);
            speed = std::max(speed, encounter.depth_at(encounter.start) / frame_.dt);
        });
        at_a_spring = at_a_spring || frame_.flight.has_spring(ball);
    }
    if (at_a_spring) frame_.flight.note_unseen_bounces(speed);
}

[[gnu::always_inline]] inline void FrameObserver::measure(Index ball, std::span<const BallState> before,
                                                          const BallState& after) {
    frame_.flight.measure(ball, before, after, frame_.moves[ball]);
    frame_.neighbours.cover(ball, frame_.range_of(ball, frame_.moves[ball]),
                            frame_.scene->balls[ball].radius);
}

void FrameObserver::follow(Index ball, std::span<const BallState> before, const BallState& after) {
    measure(ball, before, after);
    Move& move = frame_.moves[ball];
    // A ball that sank may have been hit on its way.
    if (move.sank || contacts_.is_squeezed(ball, frame_.frame)) move.shifted = true;
    move.disturbed() ? frame_.disturbed.push_back(ball) : frame_.verdict->pass(Property::free_flight);

    const auto& bounds = frame_.scene->bounds;
    // Outside the bounds over a pocket, a ball may sink in the next frame.
    if (move.sank || !bounds) return;
    if (count_inside({move.end, move.end}, *bounds) != 0) return frame_.verdict->pass(Property::escape);
    if (passes_a_pocket(ball, 0)) return;
    check_escape(*frame_.verdict, ball, {move.end, move.end}, frame_.grain);
}

[[gnu::noinline]] bool FrameObserver::passes_a_pocket(Index ball, double slack) const {
    const auto near = frame_.neighbours.fixtures_near(ball);
    return std::ranges::any_of(near, [&](Index fixture) {
        if (fixture < frame_.walls) return false;
        const Encounter encounter = frame_.encounter({ball, fixture_id(*frame_.scene, fixture)});
        return distance_to_chord(encounter.shape, encounter.start, encounter.end) <= encounter.reach + slack;
    });
}

[[gnu::noinline]] void FrameObserver::watch_sinking(Index ball) {
    const Move& move = frame_.moves[ball];
    const double radius = frame_.scene->balls[ball].radius;
    const double range =
        move.shift_slack + (move.met == Met::nothing ? 1 : allow::group_reach) * move.stir.way();
    const bool at_a_pocket = passes_a_pocket(
        ball, range + allow::pocket_edge(frame_.tolerance, radius, move.start) + frame_.grain);
    if (at_a_pocket) frame_.verdict->pass(Property::tunnelling);
    if (at_a_pocket || !may_take_balls_) check_sinking(*frame_.verdict, ball, at_a_pocket);
    taken += int(!at_a_pocket);
    frame_.neighbours.remove(ball);
}

}  // namespace carom
