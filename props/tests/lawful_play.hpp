#pragma once

#include <carom/props/engines/builtin.hpp>
#include <carom/props/play.hpp>

#include <gtest/gtest.h>

namespace carom {

/// Plays the scene under the checks, and fails the test on any finding.
inline Outcome play_lawfully(const Scene& scene, const PlayOptions& options = {},
                             std::string_view engine = "exact") {
    Outcome outcome = play(scene, *make_builtin_engine(engine), options);
    for (const Finding& finding : outcome.findings) {
        ADD_FAILURE() << name_of(finding.property) << ": " << finding.message;
    }
    return outcome;
}

inline double kinetic_energy(const Scene& scene, std::span<const BallState> balls) {
    double energy = 0;
    for (std::size_t i = 0; i < balls.size(); ++i) {
        energy += scene.balls[i].mass / 2 * length_squared(balls[i].velocity);
    }
    return energy;
}

}  // namespace carom
