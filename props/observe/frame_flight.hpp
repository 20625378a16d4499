#pragma once

#include <carom/props/checks/facts.hpp>
#include <carom/props/checks/frame_allowances.hpp>
#include <carom/props/model/stream.hpp>
#include <carom/props/observe/force_law.hpp>

namespace carom {

/// How far the contacts around a ball can have moved it in a frame.
struct Stir {
    double travel = 0;       ///< Of the fastest ball among them.
    double push = 0;         ///< The deepest overlap that one of them can have been pushed out of.
    double old_overlap = 0;  ///< The deepest that was there before the frame.

    [[nodiscard]] double way() const { return travel + push; }
    void add(const Stir& more) {
        *this = {std::max(travel, more.travel), std::max(push, more.push),
                 std::max(old_overlap, more.old_overlap)};
    }
};

/// What explains a ball's move. In a jam, impulses from wall to wall can cancel unseen.
enum class Met : std::uint8_t { nothing, one, crowd, jam };

/// One ball's move from one frame to the next, beside what free flight would have been.
struct Move {
    Vec2 start;
    Vec2 end;
    Vec2 velocity;      ///< At the start.
    Vec2 end_velocity;  ///< For a ball that sank, the same as `free_velocity`.
    Vec2 free_velocity;
    double speed_slack = 0;  ///< Between lawful integrators, in free flight.
    double shift_slack = 0;
    /// The speed that forces and deceleration add in a frame, which may come before an impact or after it.
    double kick = 0;
    Vec2 pull;             ///< The forces' acceleration. Only in a scene with forces.
    double stop = 0;       ///< The speed that the stop rule, or sleep, may have taken.
    Stir stir;             ///< Only for a ball that was disturbed.
    bool kicked = false;   ///< Free flight doesn't explain its velocity.
    bool shifted = false;  ///< Free flight doesn't explain its position.
    bool sank = false;
    Met met = Met::nothing;

    [[nodiscard]] bool disturbed() const { return kicked || shifted; }
    [[nodiscard]] Vec2 free_end(double dt) const { return start + dt / 2 * (velocity + free_velocity); }
    [[nodiscard]] double top_speed() const {
        return std::sqrt(std::max(
            {length_squared(velocity), length_squared(end_velocity), length_squared(free_velocity)}));
    }
};

/// Predicts a frame of free flight, with room for every ordinary way of stepping it: drag before the move or
/// after, explicit, implicit or exact, in one step or several, in 32 bits or 64.
class FrameFlight {
  public:
    void start(const Verdict& verdict);
    /// The seconds that frames take from now on.
    void set_span(double dt);

    /// It must last while the frame is judged.
    void set_blur(const Blur* blur) { blur_ = blur; }

    /// Call before `measure` in each frame of a scene with springs.
    void note_unrest(std::span<const BallState> before, std::span<const BallState> after);

    /// And this if one of their ends has a contact, among balls no faster than `speed`.
    void note_unseen_bounces(double speed) {
        unrest_.speed = std::max(unrest_.speed, speed);
        unrest_.acceleration = std::max(unrest_.acceleration, allow::unseen_bounce(speed) / dt_);
    }

    /// Call before `measure` in each frame.
    void note_calm(std::span<const BallState> before);

    /// `Coasting` is a promise that `is_coasting()`.
    template <bool Coasting = false>
    [[gnu::always_inline]] void measure(Index ball, std::span<const BallState> before, const BallState& after,
                                        Move& move) const {
        const BallState& was = before[ball];
        move.start = was.position;
        move.velocity = was.velocity;
        move.free_velocity = kept_ * was.velocity;
        move.speed_slack = relative_slack_ * rough_length(was.velocity);
        move.kick = 0;
        move.shift_slack = 0;
        if (!Coasting) move.pull = {};
        if (!Coasting && (forces_.acts_on(ball) || deceleration_ > 0)) add_forces(ball, before, move);
        move.sank = after.sunk;
        move.end = after.sunk ? move.free_end(dt_) : after.position;
        move.end_velocity = after.sunk ? move.free_velocity : after.velocity;
        const double magnitude = rough_length(move.start) + dt_ * rough_length(move.velocity);
        move.speed_slack += rounding_speed(move);
        if (blur_) add_blur(ball, move);
        move.shift_slack += tolerance_.precision * magnitude +
                            allow::integration(move.free_velocity - move.velocity, move.speed_slack, dt_);
        move.stop = 0;
        move.met = Met::nothing;
        // A spring whose far end has sunk is no force.
        if (stop_speed_ > 0 && move.kick == 0 &&
            (is_zero(move.end_velocity) || is_slow(move.free_velocity, move))) {
            allow_stop(move);
        }
        if (!Coasting && tolerance_.sleep_speed > 0) allow_sleep(ball, move);
        move.kicked = length_squared(move.end_velocity - move.free_velocity) > square(move.speed_slack);
        move.shifted = length_squared(move.end - move.free_end(dt_)) > square(move.shift_slack);
    }

    [[nodiscard]] Departure departure(Index ball, const Move& move) const {
        return {ball,
                move.free_velocity,
                move.end_velocity,
                move.speed_slack,
                move.end - move.free_end(dt_),
                move.shift_slack};
    }

    /// How far a velocity may be off after a frame with an impact, among balls no faster than `speed`.
    [[nodiscard]] double impact_slack(const Move& move, double speed) const {
        return move.speed_slack +
               allow::friction_order(relative_slack_ + (1 - kept_), speed, deceleration_ * dt_);
    }

    /// What the rounding of a position can do to a velocity.
    [[nodiscard]] double rounding_speed(const Move& move) const {
        return (allow::is_float(move.end) ? float_rate_ : position_rate_) *
                   (rough_length(move.start) + dt_ * rough_length(move.velocity)) +
               least_rounding_;
    }

    /// How far the ball's velocities may be off, for having been worked out from positions.
    [[nodiscard]] double guess(Index ball) const {
        return blur_ && !blur_->guesses.empty() ? blur_->guesses[ball] : 0;
    }

    /// How far they may be off for that, and for the rounding in a log.
    [[nodiscard]] double speed_blur(Index ball) const {
        return blur_ ? allow::rounding(blur_->velocity) + guess(ball) : 0;
    }

    [[nodiscard]] bool has_spring(Index ball) const { return forces_.has_spring(ball); }
    [[nodiscard]] bool has_forces() const { return forces_.acts_anywhere(); }
    /// Whether nothing but drag acts.
    [[nodiscard]] bool is_coasting() const {
        return !has_forces() && deceleration_ == 0 && tolerance_.sleep_speed == 0;
    }

  private:
    [[nodiscard]] bool is_slow(Vec2 velocity, const Move& move) const {
        return length_squared(velocity) < square(stop_speed_ + move.speed_slack);
    }

    void add_blur(Index ball, Move& move) const {
        const double speed = rough_length(move.velocity);
        move.speed_slack += speed_blur(ball) +
                            blur_->span * (scene_->physics.drag * speed + (move.kick / dt_ + deceleration_));
        move.shift_slack += allow::rounding(blur_->position) + blur_->span * speed;
    }

    void add_forces(Index ball, std::span<const BallState> before, Move& move) const;
    void allow_sleep(Index ball, Move& move) const;
    [[gnu::always_inline]] void allow_stop(Move& move) const {
        move.stop = stop_speed_;
        if (!is_slow(move.free_velocity, move)) return;
        move.shift_slack += dt_ * length(move.velocity);
        if (is_zero(move.end_velocity)) move.free_velocity = {};
    }

    const Scene* scene_ = nullptr;
    ForceLaw forces_;
    Unrest unrest_;
    double dt_ = 0;
    double kept_ = 1;  ///< The share of speed that drag leaves in a frame.
    double deceleration_ = 0;
    double stop_speed_ = 0;
    Tolerance tolerance_;
    const Blur* blur_ = nullptr;
    double relative_slack_ = 0;
    double position_rate_ = 0;
    double float_rate_ = 0;
    double least_rounding_ = 0;     ///< A contact at the origin still rounds a radius.
    std::vector<double> slow_for_;  ///< By ball: seconds for which it has been slow enough to sleep.
};

}  // namespace carom
