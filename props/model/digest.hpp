#pragma once

#include <carom/core/scene/scene.hpp>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <span>

namespace carom {

/// A hash of an end state's bits. It doesn't tell -0 from 0, one NaN from another, or where a ball sank.
inline std::uint64_t digest_of(double time, std::span<const BallState> balls, std::vector<double>& scratch) {
    const auto plain = [](double x) {
        return std::isnan(x) ? std::numeric_limits<double>::quiet_NaN() : x + 0.0;
    };
    scratch.resize(4 * balls.size() + 1);
    double* next = scratch.data();
    for (const BallState& ball : balls) {
        for (const double x : {ball.position.x, ball.position.y, ball.velocity.x, ball.velocity.y}) {
            *next++ = ball.sunk ? std::numeric_limits<double>::max() : plain(x);
        }
    }
    *next = time;
    return XXH3_64bits(scratch.data(), scratch.size() * sizeof(double));
}

inline std::uint64_t digest_of(double time, std::span<const BallState> balls) {
    std::vector<double> scratch;
    return digest_of(time, balls, scratch);
}

}  // namespace carom
