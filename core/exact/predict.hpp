#pragma once

#include <carom/core/exact/candidates.hpp>
#include <carom/core/exact/cull.hpp>
#include <carom/core/exact/touch_time.hpp>

namespace carom::exact {

/// The next thing that happens to one ball, if nothing else changes.
struct Event {
    enum class Kind : std::uint8_t { leg_end, lookahead, ball, wall, pocket };

    double time = infinity;
    double next_touch = infinity;    ///< When the ball would meet something else, so that a tie shows.
    std::uint64_t predicted_at = 0;  ///< `World::legs` then.
    Index other = 0;                 ///< A ball or a shape.
    Kind kind = Kind::leg_end;
};

/// Searches a ball's surroundings for its next event. `Straight` is the world's.
template <class Rules, bool Straight>
class Prediction {
  public:
    /// Writes the event, and returns its time.
    [[gnu::noinline]] static double make(World& world, Index ball, const Candidates& candidates,
                                         Event& event) {
        if (world.details[ball].sunk) return (event = {}).time;
        return Prediction(world, ball).search(candidates, event);
    }

  private:
    [[gnu::always_inline]] Prediction(World& world, Index ball)
        : world_(world),
          ball_(ball),
          radius_(world.disks[ball].radius),
          path_(world.path_from_now<Straight>(ball)) {}

    [[gnu::always_inline]] double search(const Candidates& candidates, Event& event) {
        Detail& detail = world_.details[ball_];
        const bool still = is_still(path_);
        const double own_time = std::min(detail.end, candidates.lookahead_end);
        horizon_ = std::min(own_time, world_.horizon) - world_.now;
        if (!still || world_.moving > 0 || world_.forced) search_balls(candidates.balls);
        if (!still && !candidates.clear_of_fixtures) search_fixtures();

        // Whether a touch comes first can't be predicted, so the choices here are selections and not
        // branches.
        const double touch_time = touch_.time + world_.now;
        const bool own = touch_time > own_time;
        const bool looks_again = candidates.lookahead_end < detail.end;
        const std::array kinds{touch_.kind, looks_again ? Event::Kind::lookahead : Event::Kind::leg_end};
        const std::array next_touches{touch_.next_touch + world_.now, infinity};

        event = {std::min(touch_time, own_time), next_touches[int(own)], world_.legs, touch_.other,
                 kinds[int(own)]};
        if (!world_.surroundings.is_small()) {
            detail.lookahead.adapt(candidates.balls.size(), (int(own) & int(looks_again)) != 0);
        }
        return std::min(touch_time, own_time);
    }

    [[nodiscard, gnu::always_inline]] Reach reach(double distance, double least_radius,
                                                  Vec2 other_velocity) const {
        return {distance, skin_depth(least_radius, rough_length(path_.start)),
                noise_speed(rough_length(path_.velocity) + rough_length(other_velocity), world_.creep)};
    }

    [[nodiscard, gnu::always_inline]] double patience() const { return lift_time / 2 * world_.step(); }

    /// A little past the first touch, so that a tie with it is seen.
    [[nodiscard, gnu::always_inline]] double wanted_by() const { return touch_.time + 1e-6 * world_.step(); }

    [[gnu::always_inline]] void offer(double time, Event::Kind kind, Index other) {
        const bool first = Rules::comes_first(time, touch_.time);
        touch_.next_touch = std::min(touch_.next_touch, first ? touch_.time : time);
        touch_.time = first ? time : touch_.time;
        touch_.other = first ? other : touch_.other;
        touch_.kind = first ? kind : touch_.kind;
    }

    [[gnu::always_inline]] void search_balls(std::span<const Index> near) {
        while (!near.empty()) {
            const auto batch = take_batch(near);
            for (std::uint32_t bits = cull<Straight>(world_, path_, radius_, batch); bits != 0;
                 bits &= bits - 1) {
                offer_ball(batch[std::countr_zero(bits)]);
            }
        }
    }

    [[gnu::always_inline]] void offer_ball(Index other) {
        const double other_radius = world_.disks[other].radius;
        const Path theirs = world_.path_from_now<Straight>(other);
        const Path relative{path_.start - theirs.start, path_.velocity - theirs.velocity,
                            path_.acceleration - theirs.acceleration};
        const Reach within = reach(radius_ + other_radius, std::min(radius_, other_radius), theirs.velocity);
        if (Straight || is_zero(relative.acceleration)) {
            offer(Rules::time_to_ball(relative.start, relative.velocity, within), Event::Kind::ball, other);
        } else if (length_squared(relative.start) <= square(within.distance + range(relative))) {
            // Past the other's stop its friction would seem to drive it back.
            const double horizon = std::min(horizon_, world_.details[other].end - world_.now);
            Reach curved = within;
            // What a jam carries is known only to the rounding of each acceleration, however small their
            // difference.
            if (world_.details[ball_].held) {
                curved.noise += noise_speed(
                    horizon * (rough_length(path_.acceleration) + rough_length(theirs.acceleration)), 0);
            }
            offer(time_to_shape(relative, Collider{}, curved, horizon, patience(), wanted_by()),
                  Event::Kind::ball, other);
        }
    }

    /// How far a path can get before the ball's own event.
    [[nodiscard, gnu::always_inline]] double range(const Path& path) const {
        return horizon_ * (rough_length(path.velocity) + horizon_ / 2 * rough_length(path.acceleration));
    }

    [[gnu::always_inline]] void search_fixtures() {
        const Box swept = swept_by<Straight>(path_, std::min(horizon_, wanted_by()), radius_);
        for (auto near = world_.surroundings.fixtures_near(swept); !near.empty();) {
            const auto batch = take_batch(near);
            for (std::uint32_t bits = cull(world_, swept, batch); bits != 0; bits &= bits - 1) {
                const Index fixture = batch[std::countr_zero(bits)];
                fixture < world_.walls ? offer_wall(fixture) : offer_pocket(fixture);
            }
        }
    }

    [[gnu::always_inline]] void offer_wall(Index wall) {
        const Collider& shape = world_.colliders[wall];
        const Reach within = reach(radius_ + shape.radius, radius_, {});
        offer(is_zero(path_.acceleration)
                  ? Rules::time_to_wall(path_.start, path_.velocity, shape, within)
                  : time_to_shape(path_, shape, within, horizon_, patience(), wanted_by()),
              Event::Kind::wall, wall);
    }

    [[gnu::always_inline]] void offer_pocket(Index pocket) {
        const Collider& shape = world_.colliders[pocket];
        const Reach within = reach(shape.radius, std::min(radius_, shape.radius), {});
        const Vec2 offset = path_.start - shape.origin;
        double time = 0;
        if (length_squared(offset) >= square(shape.radius)) {
            time = is_zero(path_.acceleration) ? time_to_point(offset, path_.velocity, within)
                                               : time_to_shape(path_, shape, within, horizon_, 0);
        }
        offer(time, Event::Kind::pocket, pocket);
    }

    World& world_;
    Index ball_;
    double radius_;
    Path path_;           ///< From now, with now as zero.
    double horizon_ = 0;  ///< How long until the ball's own event.
    Event touch_;         ///< The earliest so far, with now as zero.
};

}  // namespace carom::exact
