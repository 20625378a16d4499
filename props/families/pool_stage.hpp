#pragma once

#include <carom/core/game/pool_table.hpp>
#include <carom/props/families/dealer.hpp>

namespace carom {

/// The game's table, less what the engine lacks. Without pockets the cushions close the gaps.
inline void lay_pool_table(Dealer& dealer) {
    Scene& scene = dealer.scene();
    if (dealer.builds()) {
        build_pool_table(scene);
        dealer.set_floor(pool_cloth);
        if (!dealer.can(Feature::drag)) scene.physics.drag = 0;
        if (!dealer.can(Feature::stop_speed)) scene.physics.stop_speed = 0;
        if (!dealer.can(Feature::pockets)) {
            scene.boxes.clear();
            scene.pockets.clear();
            scene.home.reset();
            dealer.room(pool_cloth.max, 30);
        }
    }
    const Physics& physics = scene.physics;
    const bool stops = physics.deceleration > 0 || physics.drag * physics.stop_speed > 0;
    if (!stops || (!dealer.builds() && (!is_zero(physics.gravity) || !scene.springs.empty()))) dealer.last(3);
}

}  // namespace carom
