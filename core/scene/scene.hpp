#pragma once

#include <algorithm>
#include <carom/core/math/box.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace carom {

/// The number of a ball, wall or pocket in its scene.
using Index = std::uint32_t;
inline constexpr Index no_index = ~Index{0};

struct Physics {
    double ball_restitution = 1;  ///< 0 to 1.
    double wall_restitution = 1;  ///< 0 to 1.
    double drag = 0;              ///< Per second.
    double deceleration = 0;      ///< Scene units per second squared, against the motion.
    double stop_speed = 0;        ///< Scene units per second.
    Vec2 gravity;                 ///< Scene units per second squared.
    double step = 1.0 / 240;      ///< Seconds.

    friend bool operator==(const Physics&, const Physics&) = default;
};

struct Ball {
    Vec2 position;
    double radius = 0;
    Vec2 velocity;
    double mass = 1;
    Vec2 acceleration;  ///< Steady thrust, in scene units per second squared.

    friend bool operator==(const Ball&, const Ball&) = default;
};

/// A segment with rounded ends. Its radius and its length may each be zero.
struct Bar {
    Vec2 from;
    Vec2 to;
    double radius = 0;

    friend bool operator==(const Bar&, const Bar&) = default;
};

/// A ball sinks when its centre enters this circle.
struct Pocket {
    Vec2 position;
    double radius = 0;

    friend bool operator==(const Pocket&, const Pocket&) = default;
};

/// Pulls two balls along their line of centres, until either sinks.
struct Spring {
    Index a = 0;
    Index b = 0;
    double length = 0;     ///< At rest, in scene units.
    double stiffness = 0;  ///< Force for each unit of stretch.
    double damping = 0;    ///< Force for each unit of stretch per second.

    friend bool operator==(const Spring&, const Spring&) = default;
};

/// Replaces one ball's velocity. Shots are played in the order of their list.
struct Shot {
    Index ball = 0;
    Vec2 velocity;
    std::optional<double> time;  ///< Seconds. Without one, the shot waits until all is at rest.

    friend bool operator==(const Shot&, const Shot&) = default;
};

struct ExpectedBall {
    std::optional<Vec2> position;
    std::optional<Vec2> velocity;
    std::optional<bool> sunk;

    friend bool operator==(const ExpectedBall&, const ExpectedBall&) = default;
};

/// The end state. An engine that shows frames is allowed more than `within`.
struct Expectation {
    double within = 1e-6;                     ///< Scene units, and scene units per second.
    std::optional<std::uint64_t> collisions;  ///< Ball and wall impacts together.
    std::vector<ExpectedBall> balls;          ///< From ball 0; may be shorter than the scene's list.

    friend bool operator==(const Expectation&, const Expectation&) = default;
};

struct Scene {
    std::string name;
    std::string note;
    Physics physics;
    std::optional<Box> bounds;  ///< No wall: what no centre may leave.
    std::vector<Ball> balls;
    std::vector<Box> boxes;
    std::vector<Bar> bars;
    std::vector<Pocket> pockets;
    std::vector<Spring> springs;
    std::optional<Vec2> home;  ///< Where a sunk ball 0 returns before the next shot.
    std::vector<Shot> shots;
    double duration = 60;  ///< Seconds.
    std::optional<Expectation> expect;

    friend bool operator==(const Scene&, const Scene&) = default;
};

/// Where a ball is at one moment. A sunk ball's position and velocity mean nothing.
struct BallState {
    Vec2 position;
    Vec2 velocity;
    bool sunk = false;

    friend bool operator==(const BallState&, const BallState&) = default;
};

struct Collisions {
    std::uint64_t ball = 0;
    std::uint64_t wall = 0;

    friend Collisions operator+(Collisions a, Collisions b) { return {a.ball + b.ball, a.wall + b.wall}; }
    friend bool operator==(const Collisions&, const Collisions&) = default;
};

/// Walls are numbered boxes first, then bars.
inline Index wall_count(const Scene& scene) { return Index(scene.boxes.size() + scene.bars.size()); }
inline Index ball_count(const Scene& scene) { return Index(scene.balls.size()); }

/// Replaces `states` with those in which the scene's balls start.
inline void list_states(const Scene& scene, std::vector<BallState>& states) {
    states.resize(scene.balls.size());
    for (std::size_t i = 0; i < states.size(); ++i) {
        states[i].position = scene.balls[i].position;
        states[i].velocity = scene.balls[i].velocity;
        states[i].sunk = false;
    }
}

inline bool is_moving(const BallState& ball) { return !ball.sunk && !is_zero(ball.velocity); }
inline bool any_moves(std::span<const BallState> balls) { return std::ranges::any_of(balls, is_moving); }

/// Whether gravity, thrust or a spring acts on some ball.
bool has_forces(const Scene& scene);

/// One for a scene with no ball.
double smallest_radius(const Scene& scene);

/// Makes `scene` equal to a new one, but keeps the memory of its lists.
void clear(Scene& scene);

}  // namespace carom
