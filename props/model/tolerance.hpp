#pragma once

namespace carom {

/// What an engine or a log says of its own accuracy.
struct Tolerance {
    double overlap = 0.5;         ///< In radii of the smaller ball.
    double precision = 1e-6;      ///< Relative. The default suits 32-bit floats.
    double bounce_threshold = 0;  ///< The closing speed below which the engine doesn't bounce, by design.

    friend bool operator==(const Tolerance&, const Tolerance&) = default;
};

}  // namespace carom
