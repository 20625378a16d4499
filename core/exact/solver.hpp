#pragma once

#include <carom/core/exact/resolve.hpp>
#include <carom/core/exact/rules.hpp>
#include <carom/core/exact/schedule.hpp>

#include <cassert>
#include <utility>

namespace carom {

/// Finds the earliest event, moves to it, carries it out, and looks again. Asking where the balls are never
/// changes where they go, so any frame times end on the same bits.
template <class Rules = ExactRules>
class ExactSolver {
  public:
    /// The scene must outlive its use here.
    void load(const Scene& scene) {
        resolver_.load(scene);
        world_.load(scene, resolver_.flight.rate());
        time_ = 0;
        seen_ = 0;
        next_tick_ = infinity;
        stall_ = {};
        // Every ball may take a jam's worth of hits before the jam is noticed.
        stall_limit_ =
            0x1p12 +
            (Rules::cures_collapse ? 4 * double(scene.balls.size()) * resolver_.hits_for_jam() + 0x1p14 : 0);
        must_restart_ = must_plan_ = true;
    }

    void set(Index ball, Vec2 position, Vec2 velocity) {
        restart_time(seen_, time_);
        if (std::exchange(world_.details[ball].sunk, false)) world_.surroundings.restore(ball);
        world_.redirect(ball, velocity);
        world_.disks[ball].path.start = position;
        world_.surroundings.put(ball, world_.box_of(ball));
        next_tick_ = infinity;
        must_plan_ = true;
    }

    /// Moves on by `seconds`, or until all is at rest.
    void advance(double seconds) {
        const double until = time_ + seconds;
        while (time_ < until && !at_rest() && !hung()) advance_to(until, nullptr);
    }

    /// Moves towards `until` seconds, and fills `log` if there is one. It stops early at rest, and now and
    /// then to keep the log short.
    void advance_to(double until, Motion* log) {
        if (log != nullptr) open(*log);
        if (must_restart_) start_afresh();
        const double goal = std::max(seen_, world_.base.s_at(until));
        if (run_events(goal)) {
            seen_ = goal;
            time_ = until;
        } else {
            seen_ = std::max(seen_, world_.now);
            // Events may be left at `until` itself, so the caller must not take that time for reached.
            time_ = std::min(world_.base.time_at(seen_), at_rest() ? until : std::nextafter(until, 0.0));
        }
        if (log != nullptr) close(*log);
        if (must_restart_) restart_time(world_.now, world_.base.time_at(world_.now));
    }

    /// Lets time pass while all is at rest.
    void wait(double until) {
        time_ = until;
        restart_time(seen_, time_);
    }

    [[nodiscard]] bool at_rest() const { return world_.moving == 0 && !world_.forced; }
    /// Whether events keep coming while time stands still. Only a mutant should get there.
    [[nodiscard]] bool hung() const { return stall_.events > stall_limit_; }
    [[nodiscard]] double time() const { return time_; }
    [[nodiscard]] Collisions collisions() const { return world_.collisions; }

    [[nodiscard]] BallState state(Index ball) const {
        if (world_.details[ball].sunk) return {.sunk = true};
        return state_at({world_.disks[ball].path}, world_.base, seen_);
    }

  private:
    using Kind = exact::Event::Kind;

    [[nodiscard]] std::int64_t events_between_restarts() const {
        return 256 + 32 * std::int64_t(world_.disks.size());
    }

    /// Large values of `s` have too few digits left for a fast ball, so `s` restarts from zero at every shot,
    /// at its horizon, and after a number of events: never at a time that depends on the caller's frames.
    void restart_time(double s, double seconds) {
        world_.now = s;
        next_tick_ -= s;
        world_.restart_time(seconds);
        seen_ = 0;
        must_restart_ = true;
    }

    void start_afresh() {
        must_restart_ = false;
        events_left_ = events_between_restarts();
        if (must_plan_) resolver_.sink_those_over_pockets(world_);
        if (!resolver_.flight.springs.empty() && next_tick_ == infinity) {
            resolver_.flight.springs.pull(world_, resolver_.flight.tick());
            next_tick_ = resolver_.flight.tick();
        }
        // A fitted leg is kept, or the count of events would decide where its tick ends.
        if (std::exchange(must_plan_, false) || world_.straight) resolver_.plan_all(world_);
        schedule_.start(world_);
    }

    void open(Motion& log) {
        world_.log = &log;
        log.base = world_.base;
        log.from = seen_;
        log.legs.resize(world_.disks.size());
        log.impacts.clear();
        log.touches.clear();
        for (Index ball = 0; ball < world_.disks.size(); ++ball) {
            log.legs[ball] = {world_.disks[ball].path, 0, ball, world_.details[ball].sunk};
            world_.details[ball].leg = ball;
        }
    }

    void close(Motion& log) {
        log.to = seen_;
        for (const exact::Detail& detail : world_.details) log.legs[detail.leg].to = seen_;
        world_.log = nullptr;
    }

    /// Returns whether it got to `goal` with the balls still moving.
    bool run_events(double goal) {
        for (auto room = std::int64_t(256 + 3 * world_.disks.size()); room > 0; --room) {
            const double time = std::min(schedule_.first_time(), next_tick_);
            if (at_rest() && time > world_.now) return false;
            if (events_left_ <= 0 || std::min(time, goal) > world_.horizon) {
                if (events_left_ > 0) world_.now = world_.horizon;
                note_progress();
                must_restart_ = true;
                return false;
            }
            if (time > goal) return true;
            assert(time >= world_.now && world_.moving >= 0);
            world_.now = time;
            const Index first = schedule_.first_ball();
            time == next_tick_ ? tick_springs() : carry_out(first);
            schedule_.predict(world_, resolver_.changed);
            room -= std::int64_t(resolver_.changed.size() / 2);
            resolver_.changed.clear();
            --events_left_;
            if (world_.surroundings.outgrows_cache()) schedule_.prefetch(world_, first);
        }
        return false;
    }

    void note_progress() {
        const double time = world_.base.time_at(world_.now);
        // With collapse cured, only a lawful bullet takes that many events to get through a step.
        const double progress = (Rules::cures_collapse ? 1e-4 : 1) * world_.own_step;
        if (time - stall_.since > progress) stall_ = {time, 0};
        stall_.events += double(events_between_restarts());
    }

    void tick_springs() {
        next_tick_ += resolver_.flight.tick();
        resolver_.tick_springs(world_);
    }

    void predict(Index ball) { schedule_.predict(world_, ball); }

    void carry_out(Index ball) {
        const exact::Event& event = schedule_.event_of(ball);
        switch (event.kind) {
            case Kind::leg_end:
                return resolver_.end_leg(world_, ball);
            case Kind::pocket:
                return exact::is_at_pocket(world_, ball, event.other) ? resolver_.sink(world_, ball)
                                                                      : predict(ball);
            case Kind::lookahead:
                return predict(ball);
            case Kind::ball:
                return is_stale(event) ? predict(ball) : collide({ball, ball_id(event.other)});
            case Kind::wall:
                return collide({ball, wall_id(event.other)});
        }
    }

    [[nodiscard]] bool is_stale(const exact::Event& event) const {
        const exact::Detail& other = world_.details[event.other];
        return Rules::is_stale(event.predicted_at, other.changed_at) || other.sunk;
    }

    void collide(const Touch& touch) {
        const exact::Meeting meeting = exact::measure(world_, touch);
        assert(!world_.details[touch.ball].sunk && std::abs(length(meeting.normal) - 1) < 1e-3);
        if (!Rules::is_impact(meeting)) return predict(touch.ball);
        // Contacts are tied if they all close their skins in this time.
        const double until =
            world_.now + std::min(1e-6 * world_.step(), meeting.skin / std::abs(meeting.closing));
        if (Rules::joins_ties && schedule_.is_tied(touch, until)) {
            resolver_.tied_impacts(world_, schedule_.balls_due_by(until));
        }
        if (resolver_.changed.empty()) resolver_.template lone_impact<Rules>(world_, meeting);
    }

    struct Stall {
        double since = 0;  ///< Seconds.
        double events = 0;
    };

    exact::World world_;

    exact::Resolver resolver_;
    exact::Schedule<Rules> schedule_;
    double time_ = 0;  ///< Seconds: how far the caller has looked.
    double seen_ = 0;  ///< The same, as `s`.
    double next_tick_ = infinity;
    std::int64_t events_left_ = 0;  ///< Until `s` restarts.
    bool must_restart_ = false;
    bool must_plan_ = false;
    Stall stall_;
    double stall_limit_ = 0;
};

}  // namespace carom
