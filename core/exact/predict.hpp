#pragma once

#include <carom/core/exact/cages.hpp>
#include <carom/core/exact/sieve.hpp>
#include <carom/core/exact/touch_time.hpp>

namespace carom::exact {

/// The next thing that happens to one ball, if nothing else changes.
struct Event {
    enum class Kind : std::uint8_t { leg_end, cage, ball, wall, pocket };

    double time = infinity;
    double next_touch = infinity;  ///< When the ball would meet something else, so that a tie shows.
    Index other = 0;               ///< A ball or a shape.
    std::uint32_t other_version = 0;
    Kind kind = Kind::leg_end;
};

/// Searches a ball's neighbours for its next event.
template <class Rules>
class Prediction {
  public:
    Prediction(const World& world, Index ball)
        : world_(world),
          ball_(ball),
          radius_(world.disks[ball].radius),
          path_{world.position(ball), world.velocity(ball), world.disks[ball].path.acceleration} {}

    [[gnu::flatten]] Event next_event() {
        const Detail& detail = world_.details[ball_];
        if (detail.sunk) return {};
        Event own{.time = detail.end};
        const bool still = is_still(path_);
        if (!still && !world_.neighbours.shared()) {
            const double leaves = world_.now + time_in_cage(world_, ball_, path_);
            if (leaves < own.time) own = {.time = leaves, .kind = Event::Kind::cage};
        }
        horizon_ = std::min(own.time, world_.horizon) - world_.now;
        if (!still || world_.moving > 0 || world_.forced) {
            world_.straight ? search_balls<true>() : search_balls<false>();
        }
        // A still ball meets no fixture, unless it was put down over a pocket.
        if (!still || world_.now == 0) search_fixtures();
        touch_.time += world_.now;
        if (touch_.time > own.time) return own;
        touch_.next_touch += world_.now;
        if (touch_.kind == Event::Kind::ball) touch_.other_version = world_.details[touch_.other].version;
        return touch_;
    }

  private:
    [[nodiscard]] Reach reach(double distance, double least_radius, Vec2 other_velocity) const {
        return {distance, skin_depth(least_radius, rough_length(path_.start)),
                noise_speed(rough_length(path_.velocity) + rough_length(other_velocity), world_.creep)};
    }

    [[nodiscard]] double patience() const { return lift_time / 2 * world_.step(); }

    void offer(double time, Event::Kind kind, Index other) {
        const bool first = Rules::comes_first(time, touch_.time);
        touch_.next_touch = std::min(touch_.next_touch, first ? touch_.time : time);
        touch_.time = first ? time : touch_.time;
        touch_.other = first ? other : touch_.other;
        touch_.kind = first ? kind : touch_.kind;
    }

    template <bool Straight>
    void search_balls() {
        for_each_sifted(
            world_.neighbours.balls_near(ball_),
            [&](std::span<const Index> batch) { return sift<Straight>(world_, path_, radius_, batch); },
            [&](Index other) { offer_ball<Straight>(other); });
    }

    template <bool Straight>
    void offer_ball(Index other) {
        const Disk& disk = world_.disks[other];
        const Vec2 velocity = Straight ? disk.path.velocity : world_.velocity(other);
        const Path relative{path_.start - world_.position(other), path_.velocity - velocity,
                            path_.acceleration - disk.path.acceleration};
        const Reach within = reach(radius_ + disk.radius, std::min(radius_, disk.radius), velocity);
        if (Straight || is_zero(relative.acceleration)) {
            offer(Rules::time_to_ball(relative.start, relative.velocity, within), Event::Kind::ball, other);
        } else if (length_squared(relative.start) <= square(within.distance + range(relative))) {
            // Past the other's stop its friction would seem to drive it back.
            const double horizon = std::min(horizon_, world_.details[other].end - world_.now);
            offer(time_to_shape(relative, Shape{}, within, horizon, patience()), Event::Kind::ball, other);
        }
    }

    /// How far a path can get before the ball's own event.
    [[nodiscard]] double range(const Path& path) const {
        return horizon_ * (rough_length(path.velocity) + horizon_ / 2 * rough_length(path.acceleration));
    }

    void search_fixtures() {
        const auto fixtures = world_.neighbours.fixtures_near(ball_);
        if (fixtures.empty()) return;
        // A little past the first touch, so that a tie with it is seen.
        const double span = std::min(horizon_, touch_.time + 1e-6 * world_.step());
        // A parabola stays inside the triangle of its ends and the point where their tangents meet.
        const Vec2 apex = path_.start + span / 2 * path_.velocity;
        const Box swept =
            grown(joined(box_around(path_.start, position_at(path_, span)), {apex, apex}), 1.001 * radius_);
        for_each_sifted(
            fixtures,
            [&](std::span<const Index> batch) {
                std::uint32_t bits = 0;
                for (std::size_t i = batch.size(); i-- > 0;) {
                    bits = 2 * bits + std::uint32_t(count_meeting(swept, world_.shapes[batch[i]].extent));
                }
                return bits;
            },
            [&](Index fixture) { fixture < world_.walls ? offer_wall(fixture) : offer_pocket(fixture); });
    }

    void offer_wall(Index wall) {
        const Shape& shape = world_.shapes[wall];
        const Reach within = reach(radius_ + shape.radius, radius_, {});
        offer(is_zero(path_.acceleration) ? Rules::time_to_wall(path_.start, path_.velocity, shape, within)
                                          : time_to_shape(path_, shape, within, horizon_, patience()),
              Event::Kind::wall, wall);
    }

    void offer_pocket(Index pocket) {
        const Shape& shape = world_.shapes[pocket];
        const Reach within = reach(shape.radius, std::min(radius_, shape.radius), {});
        const Vec2 offset = path_.start - shape.origin;
        double time = 0;
        if (length_squared(offset) >= square(shape.radius)) {
            time = is_zero(path_.acceleration) ? time_to_point(offset, path_.velocity, within)
                                               : time_to_shape(path_, shape, within, horizon_, 0);
        }
        offer(time, Event::Kind::pocket, pocket);
    }

    const World& world_;
    Index ball_;
    double radius_;
    Path path_;           ///< From now, with now as zero.
    double horizon_ = 0;  ///< How long until the ball's own event.
    Event touch_;         ///< The earliest so far, with now as zero.
};

}  // namespace carom::exact
