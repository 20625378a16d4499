#pragma once

#include <carom/core/math/random.hpp>
#include <carom/core/scene/scene.hpp>

#include <numbers>

// Large scenes that tests and benchmarks share.
namespace carom {

/// Four walls around a floor from the origin to `size`.
inline Scene walled_room(Vec2 size) {
    const Box outer = grown({{0, 0}, size}, size.x / 8);
    return {.bounds = Box{{0, 0}, size},
            .boxes = {{outer.min, {outer.max.x, 0}},
                      {{outer.min.x, size.y}, outer.max},
                      {{outer.min.x, 0}, {0, size.y}},
                      {{size.x, 0}, {outer.max.x, size.y}}}};
}

/// Disks of diameter 1 on a square grid, with a mean square speed of 2.
inline Scene gas_scene(Index disks, double packing) {
    const auto side = Index(std::ceil(std::sqrt(disks)));
    const double width = std::sqrt(disks * std::numbers::pi / 4 / packing);
    Scene scene = walled_room({width, width});
    Random random(disks);
    for (Index disk = 0; disk < disks; ++disk) {
        const Index row = disk / side;
        const Vec2 position = width / side * Vec2{disk % side + 0.5, row + 0.5};
        scene.balls.push_back({position, 0.5, std::numbers::sqrt2 * random.unit_vector()});
    }
    return scene;
}

}  // namespace carom
