#pragma once

#include <carom/props/engines/carom_plugin.h>

#include <algorithm>
#include <span>
#include <vector>

// What a game adds to a rigid-body library: pockets, and stopping slow balls.
namespace carom::real {

/// Gives a library's `World` the C interface. A world has `place`, `remove`, `stop`, `step` and `state`.
template <class World>
class Adapter {
  public:
    static constexpr CaromPlugin plugin(const char* greeting) {
        return {
            CAROM_PLUGIN_VERSION,
            greeting,
            [](const CaromScene* scene) -> void* { return new Adapter(*scene); },
            [](void* self, uint32_t ball, CaromVec position, CaromVec velocity) {
                static_cast<Adapter*>(self)->set(ball, position, velocity);
            },
            [](void* self, double dt, CaromState* balls) { static_cast<Adapter*>(self)->step(dt, balls); },
            [](void* self) { delete static_cast<Adapter*>(self); }};
    }

  private:
    explicit Adapter(const CaromScene& scene) : scene_(scene), world_(scene), sunk_(scene.ball_count) {}

    static double squared(CaromVec a) { return a.x * a.x + a.y * a.y; }

    void set(uint32_t ball, CaromVec position, CaromVec velocity) {
        sunk_[ball] = 0;
        world_.place(ball, position, velocity);
    }

    void step(double dt, CaromState* balls) {
        world_.step(dt);
        for (uint32_t i = 0; i < scene_.ball_count; ++i) {
            if (sunk_[i] == 0) balls[i] = settle(i, world_.state(i));
            balls[i].sunk = sunk_[i];
        }
    }

    CaromState settle(uint32_t ball, CaromState state) {
        if (is_in_pocket(state.position)) {
            sunk_[ball] = 1;
            world_.remove(ball);
        } else if (should_stop(ball, state.velocity)) {
            state.velocity = {};
            world_.stop(ball);
        }
        return state;
    }

    [[nodiscard]] bool is_in_pocket(CaromVec centre) const {
        const std::span pockets(scene_.pockets, scene_.pocket_count);
        return std::any_of(pockets.begin(), pockets.end(), [&](const CaromPocket& pocket) {
            return squared({centre.x - pocket.position.x, centre.y - pocket.position.y}) <
                   pocket.radius * pocket.radius;
        });
    }

    [[nodiscard]] bool should_stop(uint32_t ball, CaromVec velocity) const {
        const CaromPhysics& physics = scene_.physics;
        return squared(velocity) > 0 && squared(velocity) < physics.stop_speed * physics.stop_speed &&
               squared(physics.gravity) == 0 && squared(scene_.balls[ball].acceleration) == 0;
    }

    const CaromScene& scene_;
    World world_;
    std::vector<int32_t> sunk_;
};

}  // namespace carom::real
