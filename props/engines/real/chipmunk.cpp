// Chipmunk2D 7 with its default settings, which are meant for pixels and have sleeping off.
#include <carom/props/engines/real/adapter.hpp>

#include <chipmunk/chipmunk.h>

#include <cmath>
#include <memory>

namespace carom::real {
namespace {

cpVect vect(CaromVec vector) { return {vector.x, vector.y}; }

/// Chipmunk would multiply the elasticities of the two shapes.
cpBool set_restitution(cpArbiter* arbiter, cpSpace* space, cpDataPointer data) {
    const auto& physics = *static_cast<const CaromPhysics*>(data);
    cpBody* a = nullptr;
    cpBody* b = nullptr;
    cpArbiterGetBodies(arbiter, &a, &b);
    const bool wall = a == cpSpaceGetStaticBody(space) || b == cpSpaceGetStaticBody(space);
    cpArbiterSetRestitution(arbiter, wall ? physics.wall_restitution : physics.ball_restitution);
    return cpTrue;
}

class ChipmunkWorld {
  public:
    explicit ChipmunkWorld(const CaromScene& scene) : scene_(scene), physics_(scene.physics) {
        cpSpaceSetGravity(space_.get(), vect(physics_.gravity));
        cpSpaceSetDamping(space_.get(), std::exp(-physics_.drag));
        cpCollisionHandler* const handler = cpSpaceAddDefaultCollisionHandler(space_.get());
        handler->preSolveFunc = set_restitution;
        handler->userData = &physics_;

        for (const CaromBall& ball : std::span(scene.balls, scene.ball_count)) {
            cpBody* const body = bodies_.emplace_back(cpBodyNew(ball.mass, INFINITY), cpBodyFree).get();
            shapes_.emplace_back(cpCircleShapeNew(body, ball.radius, cpvzero), cpShapeFree);
            place(uint32_t(bodies_.size() - 1), ball.position, ball.velocity);
        }
        cpBody* const ground = cpSpaceGetStaticBody(space_.get());
        for (const CaromBox& box : std::span(scene.boxes, scene.box_count)) {
            add_wall(cpBoxShapeNew2(ground, {box.min.x, box.min.y, box.max.x, box.max.y}, 0));
        }
        for (const CaromBar& bar : std::span(scene.bars, scene.bar_count)) {
            add_wall(cpveql(vect(bar.from), vect(bar.to)) != 0
                         ? cpCircleShapeNew(ground, bar.radius, vect(bar.from))
                         : cpSegmentShapeNew(ground, vect(bar.from), vect(bar.to), bar.radius));
        }
    }

    void place(uint32_t ball, CaromVec position, CaromVec velocity) {
        cpBody* const body = bodies_[ball].get();
        cpBodySetPosition(body, vect(position));
        cpBodySetVelocity(body, vect(velocity));
        if (cpBodyGetSpace(body) != nullptr) return;
        cpSpaceAddBody(space_.get(), body);
        cpSpaceAddShape(space_.get(), shapes_[ball].get());
    }

    void remove(uint32_t ball) {
        cpSpaceRemoveShape(space_.get(), shapes_[ball].get());
        cpSpaceRemoveBody(space_.get(), bodies_[ball].get());
        // A step of no time clears the push out of an overlap that the body would carry to its next place.
        cpBodyUpdatePosition(bodies_[ball].get(), 0);
    }

    void stop(uint32_t ball) { cpBodySetVelocity(bodies_[ball].get(), cpvzero); }

    void step(double dt) {
        for (uint32_t i = 0; i < scene_.ball_count; ++i) {
            const cpVect force = cpvmult(vect(scene_.balls[i].acceleration), scene_.balls[i].mass);
            if (cpveql(force, cpvzero) == 0) cpBodySetForce(bodies_[i].get(), force);
        }
        cpSpaceStep(space_.get(), dt);
    }

    [[nodiscard]] CaromState state(uint32_t ball) const {
        const cpVect position = cpBodyGetPosition(bodies_[ball].get());
        const cpVect velocity = cpBodyGetVelocity(bodies_[ball].get());
        return {{position.x, position.y}, {velocity.x, velocity.y}};
    }

  private:
    template <class T>
    using Owned = std::unique_ptr<T, void (*)(T*)>;

    void add_wall(cpShape* shape) { shapes_.emplace_back(cpSpaceAddShape(space_.get(), shape), cpShapeFree); }

    const CaromScene& scene_;
    CaromPhysics physics_;
    std::vector<Owned<cpBody>> bodies_;
    std::vector<Owned<cpShape>> shapes_;  ///< The balls' come first.
    /// Last, so that it is freed while its bodies are still there.
    Owned<cpSpace> space_{cpSpaceNew(), cpSpaceFree};
};

constexpr CaromPlugin chipmunk_plugin = Adapter<ChipmunkWorld>::plugin(R"({"carom": 1, "name": "chipmunk",
    "supports": ["bars", "pockets", "radii", "masses", "drag", "stop_speed", "gravity", "acceleration"]})");

}  // namespace
}  // namespace carom::real

const CaromPlugin* carom_plugin() { return &carom::real::chipmunk_plugin; }
