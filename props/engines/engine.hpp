#pragma once

#include <carom/core/scene/motion.hpp>
#include <carom/props/engines/declaration.hpp>

namespace carom {

/// Motion in closed form, which only an event-driven engine can report.
class LegSource {
  public:
    virtual ~LegSource() = default;

    /// Moves towards `until` seconds and fills `motion`. It may stop early, to bound the size of `motion`,
    /// and it stops when all comes to rest. Returns the time reached.
    virtual double advance_legs(double until, Motion& motion) = 0;

    /// Lets time pass while all is at rest.
    virtual void wait(double until) = 0;
};

/// A ball-physics engine under test. Any call may throw `EngineFailure`.
class Engine {
  public:
    virtual ~Engine() = default;

    [[nodiscard]] virtual const Declaration& declaration() const = 0;

    /// Starts afresh. The scene lives until the next `load`. Its shots are not the engine's to play.
    virtual void load(const Scene& scene) = 0;

    /// Plays a shot, and puts the ball back if it was sunk.
    virtual void set(Index ball, Vec2 position, Vec2 velocity) = 0;

    /// Runs `frames` frames of `dt` seconds, and after each appends every ball's state to `states`.
    /// It may stop after a frame in which all is at rest.
    virtual void advance(int frames, double dt, std::vector<BallState>& states) = 0;

    /// An engine that has legs is judged by them instead of its frames.
    virtual LegSource* legs() { return nullptr; }

    /// Impacts since `load`, if the engine counts them. Otherwise carom counts those that it sees.
    [[nodiscard]] virtual std::optional<Collisions> collisions() const { return std::nullopt; }
};

}  // namespace carom
