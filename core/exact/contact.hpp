#pragma once

#include <carom/core/exact/crowding.hpp>

namespace carom::exact {

/// A ball and what it touches, measured now.
struct Meeting {
    Touch touch;
    Vec2 normal;         ///< Unit length, pointing at `touch.ball`.
    double gap = 0;      ///< Scene units; below zero in an overlap.
    double skin = 0;     ///< A gap up to this is a touch.
    double closing = 0;  ///< Along the normal.
    double noise = 0;    ///< Closing up to this is rounding.
    double press = 0;    ///< The acceleration that drives the two together; zero if none does.
    /// The least speed at which the two may part; zero unless they are pressed. A ball that rests on
    /// something keeps making such hops, since a parabola cannot lie against it.
    double lift = 0;

    [[nodiscard]] bool touches() const { return gap <= skin; }
    /// Or is pressed, and parts too slowly.
    [[nodiscard]] bool closes() const { return closing > noise || (press > 0 && -closing < 0.75 * lift); }
};

[[gnu::always_inline]] inline Meeting measure(const World& world, const Touch& touch) {
    const Disk& disk = world.disks[touch.ball];
    Vec2 offset = world.position(touch.ball);
    Vec2 velocity = world.velocity(touch.ball);
    Vec2 acceleration = disk.path.acceleration;
    double speeds = rough_length(velocity);
    double reach = disk.radius;
    double skin_here = 0;
    if (touch.other.is_wall()) {
        const Collider& wall = world.colliders[touch.other.index];
        skin_here = world.skin_of(touch.ball, disk.radius) + skin_depth(0, rough_length(wall.origin));
        offset = offset_from(wall, offset);
        reach += wall.radius;
    } else {
        const Disk& other = world.disks[touch.other.index];
        skin_here = world.skin_of(touch.ball, other.radius) + world.skin_of(touch.other.index, disk.radius);
        offset -= world.position(touch.other.index);
        speeds += rough_length(world.velocity(touch.other.index));
        velocity -= world.velocity(touch.other.index);
        acceleration -= other.path.acceleration;
        reach += other.radius;
    }
    const Vec2 normal = normal_of(offset, velocity, acceleration);
    const double noise = noise_speed(speeds, world.creep) / 2;
    const double press = std::max(0.0, -dot(acceleration, normal));
    const double lift = press > 0 ? lift_time * world.step() * press + 2 * noise : 0;
    return {touch, normal, length(offset) - reach, skin_here, -dot(velocity, normal), noise, press, lift};
}

inline bool is_at_pocket(const World& world, Index ball, Index pocket) {
    const Collider& shape = world.colliders[pocket];
    const double reach = shape.radius + world.skin_of(ball, shape.radius);
    return length_squared(world.position(ball) - shape.origin) <= square(reach);
}

/// The scene's restitution, raised where it would make the balls collide for ever.
inline double restitution_for(const World& world, const Meeting& meeting, Crowd crowd) {
    const Touch& touch = meeting.touch;
    const double restitution = restitution_of(*world.scene, touch.other);
    if (crowd == Crowd::pile_up) return 1;
    if (world.straight) return restitution;
    double press = meeting.press;
    if (crowd == Crowd::busy) {
        // In a heap all balls fall alike, so no pair is pressed, yet each carries the weight above it.
        const auto acceleration_of = [&](Index ball) { return length(world.disks[ball].path.acceleration); };
        press = touch.other.is_wall()
                    ? acceleration_of(touch.ball)
                    : heap_time * std::max(acceleration_of(touch.ball), acceleration_of(touch.other.index));
    }
    // Resting contact: no bounce is made slower than about what the forces add in one step.
    return std::clamp(press * world.step() / std::max(meeting.closing, least_speed), restitution, 1.0);
}

}  // namespace carom::exact
