#pragma once

#include <carom/core/scene/scene.hpp>

namespace carom {

/// What a number in a scene stands for.
enum class Quantity : std::uint8_t {
    ball_place,
    ball_radius,
    mass,
    velocity,
    force,
    restitution,
    friction,
    wall_place,  ///< Of a box, a bar or a pocket.
    wall_radius,
    spring,
    shot_time,
};

struct SceneNumber {
    double* value;
    Quantity quantity;
};

/// Every number that shapes the motion, but for the step and `home`, in a fixed order.
std::vector<SceneNumber> numbers_of(Scene& scene);

}  // namespace carom
