#pragma once

#include <carom/core/bounce.hpp>
#include <carom/core/exact/flight.hpp>
#include <carom/core/exact/group_finder.hpp>

#include <cassert>

namespace carom::exact {

/// Carries events out. Each call starts new legs now, and lists their balls in `changed`.
class Resolver {
  public:
    void load(const Scene& scene);

    /// Plans every ball's leg, after time has restarted.
    void plan_all(World& world);

    /// One contact with nothing else at the same instant.
    template <class Rules>
    void lone_impact(World& world, const Meeting& meeting);

    /// Every contact of these balls that closes now, group by group.
    void tied_impacts(World& world, std::span<const Index> balls);

    void end_leg(World& world, Index ball);
    void sink(World& world, Index ball);
    /// For balls that were just put down. It comes before any impact, or their numbers would decide which is
    /// first.
    void sink_those_over_pockets(World& world);
    void tick_springs(World& world);

    [[nodiscard]] double hits_for_jam() const { return squeeze_hits_ + jam_hits; }

    Flight flight;
    std::vector<Index> changed;

  private:
    [[gnu::always_inline]] Crowd note_hit(World& world, Index ball) {
        const Crowd crowd = count_hit(world, ball, awaited_hits_ + jam_hits);
        const std::uint32_t hits = world.details[ball].crowding.hits;
        if (hits % std::uint32_t(jam_hits) == 0) {
            awaited_hits_ = std::min(squeeze_hits_, squeeze_patience(world));
        }
        const bool suspect = hits % 16 == 0 && hits >= awaited_hits_ + locked_jam_hits && crowd != Crowd::jam;
        return suspect && is_locked(world, ball) ? Crowd::jam : crowd;
    }

    bool is_locked(World& world, Index ball);
    void jam(World& world, std::span<const Index> balls);
    void jam(World& world, ContactGroup& group);
    void commit(World& world, const ContactGroup& group, bool jammed);
    void hold(World& world, ContactGroup& group);
    /// What a jam carries is equal and opposite, so it ends for all its balls at once. This ends the hold on
    /// `ball`, if there is one, and appends those balls.
    void release(World& world, Index ball, std::vector<Index>& balls);

    /// Completes the legs of `changed`, from `first` on.
    void finish(World& world, std::size_t first = 0) {
        if (!flight.springs.empty() || held_ > 0) change_dependants(world, first);
        for (std::size_t i = first; i < changed.size(); ++i) plan(world, changed[i]);
    }

    /// Starts new legs for the balls whose acceleration depended on a changed one.
    void change_dependants(World& world, std::size_t first);

    [[gnu::always_inline]] void plan(World& world, Index ball) const {
        flight.plan(world, ball);
        // At once rather than as an event, so that it can't fall between two halves of a tie.
        if (world.details[ball].stops && world.details[ball].end <= world.now) {
            world.redirect(ball, {});
            flight.plan(world, ball);
        }
    }

    double squeeze_hits_ = 0;
    double awaited_hits_ = 0;  ///< As many of those as the latest long pile-up was worth.
    std::size_t held_ = 0;
    std::vector<Index> next_held_;  ///< By ball: the balls of one jam form a ring.
    std::vector<Index> dependants_;
    std::vector<Index> jammed_;
    std::vector<ContactGroup> groups_;
    ContactGroup suspects_;
    GroupFinder finder_;
};

template <class Rules>
void Resolver::lone_impact(World& world, const Meeting& meeting) {
    const Touch& touch = meeting.touch;
    assert(touch.other != ball_id(touch.ball) && !touch.other.is_pocket());
    double restitution = restitution_of(*world.scene, touch.other);
    if constexpr (Rules::cures_collapse) {
        Crowd crowd = note_hit(world, touch.ball);
        if (touch.other.is_ball()) crowd = std::max(crowd, note_hit(world, touch.other.index));
        if (crowd == Crowd::jam && meeting.touches()) return jam(world, {&touch.ball, 1});
        restitution = restitution_for(world, meeting, crowd);
    }
    const Body a{world.velocity(touch.ball), world.details[touch.ball].mass};
    const Body b = touch.other.is_wall()
                       ? Body{{}, infinity}
                       : Body{world.velocity(touch.other.index), world.details[touch.other.index].mass};
    Rebound rebound = touch.other.is_wall()
                          ? Rebound{Rules::bounce_off_wall(a.velocity, meeting.normal, restitution)}
                          : Rules::bounce_balls(a, b, meeting.normal, restitution);
    if (Rules::cures_collapse && meeting.press > 0) {
        const double lacking = meeting.lift - dot(rebound.a - rebound.b, meeting.normal);
        const double impulse = std::max(0.0, lacking) / (1 / a.mass + 1 / b.mass);
        rebound = {rebound.a + impulse / a.mass * meeting.normal,
                   rebound.b - impulse / b.mass * meeting.normal};
    }
    if (world.log != nullptr) {
        Motion& log = *world.log;
        log.impacts.push_back(
            {Index(log.legs.size()), touch.other.is_wall() ? 1U : 2U, Index(log.touches.size()), 1});
        log.touches.push_back(touch);
    }
    ++(touch.other.is_wall() ? world.collisions.wall : world.collisions.ball);
    world.redirect(touch.ball, rebound.a);
    changed.push_back(touch.ball);
    if (touch.other.is_ball()) {
        world.redirect(touch.other.index, rebound.b);
        changed.push_back(touch.other.index);
    }
    finish(world);
}

}  // namespace carom::exact
