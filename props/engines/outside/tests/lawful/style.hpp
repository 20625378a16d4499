#pragma once

#include <carom/props/engines/engine.hpp>

#include <memory>
#include <span>

// Engines that differ in every way that people's do, and break no law. A finding on one is a false alarm.
namespace carom::lawful {

enum class Order : std::uint8_t {
    move_then_collide,
    collide_then_move,  ///< Bounces a frame late.
    look_ahead,         ///< Bounces a frame early, from where the balls would be.
    ball_by_ball,       ///< Each ball moves and collides before the next one moves.
    swept,              ///< Finds each impact's time inside the frame.
};

enum class Euler : std::uint8_t {
    symplectic,  ///< Moves by the new velocity.
    forward,     ///< Moves by the old one.
    midpoint,    ///< Moves by their mean.
};

enum class Damping : std::uint8_t { exact, linear, implicit };
enum class Push : std::uint8_t { none, equal, by_mass };

struct Style {
    std::string_view name;
    Order order = Order::move_then_collide;
    Euler euler = Euler::symplectic;
    bool drag_after_move = false;
    Damping damping = Damping::exact;
    Push push = Push::by_mass;
    double push_share = 1;  ///< Of the overlap beyond the slop, in each pass.
    double slop = 0;        ///< Overlap that is left alone, in scene units.
    int passes = 8;
    int substeps = 1;
    bool floats = false;
    bool verlet = false;  ///< Takes velocities from the change in position.
    bool pushes_only =
        false;  ///< Has no bounce, and each push changes the velocity too, as in position Verlet.
    bool pays_for_lifts =
        false;                  ///< A push out of a wall takes its work against the forces from the rebound.
    bool tidies_first = false;  ///< Stops and sinks balls at the start of the next frame.
    double bounce_threshold = 0;
    double skin = 0;
    double sleep_speed = 0;
    double sleep_time = 0;
    RestitutionRange restitution;
    bool accumulator = false;  ///< Turns any frame time into whole steps.
    std::optional<double> step;
    double max_speed = default_max_speed;
    bool own_table = false;
    std::optional<Index> max_balls;
    Features lacks;
};

std::span<const Style> all_styles();
/// "plain", or "plain@60" for that style with its own step of 60 frames a second, and speeds to suit.
std::optional<Style> style_named(const std::string& name);
Declaration declaration_of(const Style& style);
std::unique_ptr<Engine> make_engine(const Style& style);

}  // namespace carom::lawful
