#pragma once

#include <carom/props/engines/engine.hpp>

// The slow little scenes of the set-up check.
namespace carom {

/// The engine's built-in table, or else a plain room, holding one ball at rest.
Scene probe_table(const Declaration& engine);

/// A speed that moves the ball a small share of its radius a frame, yet carries it a few radii.
double probe_speed(const Scene& table, const Declaration& engine);

/// The distance from the rim of ball 0, were it at `centre`, to the nearest wall or other ball.
double probe_clearance(const Scene& scene, Vec2 centre);

/// Whether ball 0 at `centre` is in bounds and out of the pockets.
bool is_on_cloth(const Scene& scene, Vec2 centre);

/// Where ball 0 first touches a wall when it rolls along `heading` from its place, if it does.
std::optional<Vec2> first_wall_touch(const Scene& scene, Vec2 heading);

/// Ball 0's state after each frame. With a `shot`, it is `set` going from its place first.
std::vector<BallState> watch_first_ball(Engine& engine, const Scene& scene, int frames,
                                        std::optional<Vec2> shot = std::nullopt);

}  // namespace carom
