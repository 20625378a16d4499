#pragma once

#include <carom/core/scene/scene.hpp>

namespace carom {

/// The most entries in any one list of a scene.
inline constexpr std::size_t max_list_length = 2'000'000;
/// No number is larger than this, and no radius, mass or step is smaller than its inverse. Products of
/// many such numbers still fit a double.
inline constexpr double max_magnitude = 1e15;
/// No ball, and no end of a bar, is more than this many of a ball's radii from the origin.
inline constexpr double max_reach_in_radii = 1e12;
inline constexpr double max_steps = 1e9;
/// Radians of a spring's swing, or e-foldings of a damping, in a whole scene.
inline constexpr double max_swings = 1e7;

/// What makes a scene impossible.
struct Flaw {
    std::string place;  ///< As in a scene file: `balls[3].radius`.
    std::string cause;  ///< With the mend, in lower case and with no full stop.
};

/// The first flaw, if there is one. Takes time n log n, and builds no text for a valid scene.
std::optional<Flaw> find_flaw(const Scene& scene);

inline bool is_valid(const Scene& scene) { return !find_flaw(scene); }

}  // namespace carom
