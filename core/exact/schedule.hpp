#pragma once

#include <carom/core/exact/event_queue.hpp>
#include <carom/core/exact/predict.hpp>

namespace carom::exact {

/// Each ball's next event, and the order in which they come.
template <class Rules>
class Schedule {
  public:
    /// Forgets all events, and predicts those of the balls that need one.
    void start(World& world) {
        events_.resize(world.disks.size());
        queue_.reset(Index(events_.size()));
        if (!world.surroundings.is_small()) {
            for (auto& list : near_) list.resize(world.surroundings.fat_boxes().room());
        }
        for (Index ball = 0; ball < events_.size(); ++ball) {
            // A moving ball sees every still one.
            const bool idle = is_still(world.disks[ball].path) && world.details[ball].end == infinity;
            idle ? void(events_[ball] = {}) : predict(world, ball);
        }
    }

    void predict(World& world, Index ball) { predict(world, std::span(&ball, 1)); }

    void predict(World& world, std::span<const Index> balls) {
        world.straight ? predict<true>(world, balls) : predict<false>(world, balls);
    }

    [[nodiscard]] Index first_ball() const { return queue_.first_ball(); }
    [[nodiscard]] double first_time() const { return queue_.first_time(); }
    [[nodiscard]] const Event& event_of(Index ball) const { return events_[ball]; }

    /// Whether anything but this touch, which both of its balls may have predicted, happens by `until`.
    [[nodiscard]] bool is_tied(const Touch& touch, double until) const {
        if (events_[touch.ball].next_touch <= until) return true;
        if (!queue_.has_rival(touch.ball, until)) return false;
        const Index partner = touch.other.is_wall() ? touch.ball : touch.other.index;
        const Event& event = events_[partner];
        const bool same =
            touch.other.is_wall() || (event.kind == Event::Kind::ball && event.other == touch.ball);
        return std::min(same ? event.next_touch : event.time,
                        queue_.first_time_besides(touch.ball, partner)) <= until;
    }

    /// The list lasts until the next call.
    std::span<const Index> balls_due_by(double until) {
        due_.clear();
        queue_.collect(until, due_);
        return due_;
    }

    /// Starts to load what the events after one of `latest` will read: first their balls, and when they are
    /// nearer, what those lead to.
    void prefetch(const World& world, Index latest) const {
        const auto load = [&](Index ball) {
            __builtin_prefetch(&world.disks[ball]);
            __builtin_prefetch(&world.details[ball]);
            __builtin_prefetch(&events_[ball]);
            world.surroundings.fat_boxes().prefetch(ball);
        };
        load(queue_.first_beside(latest, 4));
        const Index soon = queue_.first_beside(latest, 2);
        const Index other = events_[soon].kind == Event::Kind::ball ? events_[soon].other : soon;
        load(other);
        world.surroundings.fat_boxes().prefetch(world.position(soon));
        queue_.prefetch(soon);
        queue_.prefetch(other);
        if (world.log != nullptr) __builtin_prefetch(&world.log->legs[world.details[soon].leg].to);
    }

  private:
    template <bool Straight>
    void predict(World& world, std::span<const Index> balls) {
        const auto finish = [&](Index ball, const Candidates& candidates) {
            queue_.set(ball, Prediction<Rules, Straight>::make(world, ball, candidates, events_[ball]));
        };
        if (world.surroundings.is_small()) {
            for (const Index ball : balls) finish(ball, whole_candidates(world));
            return;
        }
        // Two at a time, so that the first one's neighbours load while the second looks for its own.
        for (; balls.size() >= 2; balls = balls.subspan(2)) {
            const Candidates first = lookahead_candidates<Straight>(world, balls[0], near_[0].data());
            const Candidates second = lookahead_candidates<Straight>(world, balls[1], near_[1].data());
            finish(balls[0], first);
            finish(balls[1], second);
        }
        if (!balls.empty()) {
            finish(balls[0], lookahead_candidates<Straight>(world, balls[0], near_[0].data()));
        }
    }

    std::vector<Event> events_;
    EventQueue queue_;
    std::array<std::vector<Index>, 2> near_;
    std::vector<Index> due_;
};

}  // namespace carom::exact
