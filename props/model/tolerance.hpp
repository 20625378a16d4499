#pragma once

namespace carom {

/// What an engine or a log says of its own accuracy.
struct Tolerance {
    double overlap = 0.5;         ///< In radii of the smaller ball.
    double precision = 1e-6;      ///< Relative. The default suits 32-bit floats.
    double bounce_threshold = 0;  ///< The closing speed below which the engine doesn't bounce, by design.
    double pocket = 0.05;         ///< In radii of the ball: how far a pocket's edge may be off.
    double skin = 0;              ///< Scene units by which its walls stand out.
    /// It stops a ball that has been slower than `sleep_speed` for `sleep_time` seconds.
    double sleep_speed = 0;
    double sleep_time = 0;
    bool verlet = false;  ///< Its velocities are differences of positions, so a push becomes a speed.

    friend bool operator==(const Tolerance&, const Tolerance&) = default;
};

}  // namespace carom
