// An engine for carom to test:
//
//     c++ -O2 -shared -fPIC my_engine.cpp -o my_engine.so
//     carom run --engine plugin:./my_engine.so
//
// Put your own physics in place of `World`, and list in `greeting` what it can do. Time is in seconds,
// velocities are per second, and balls don't spin. Whatever you print is kept as the engine's log.
#include "carom_plugin.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <vector>

namespace {

// "supports" may also hold bars, deceleration, gravity, acceleration, springs, any_dt and continuous.
// An engine with one fixed step adds, say, "step": 0.016666666666666666, "max_speed": 250.
// A game with one built-in table adds "table": SCENE in place of "supports".
const char* const greeting = R"({"carom": 1, "name": "my-engine",
                                 "supports": ["radii", "masses", "pockets", "drag", "stop_speed"]})";

CaromVec operator+(CaromVec a, CaromVec b) { return {a.x + b.x, a.y + b.y}; }
CaromVec operator-(CaromVec a, CaromVec b) { return {a.x - b.x, a.y - b.y}; }
CaromVec operator*(double k, CaromVec a) { return {k * a.x, k * a.y}; }
double dot(CaromVec a, CaromVec b) { return a.x * b.x + a.y * b.y; }
double length(CaromVec a) { return std::sqrt(dot(a, a)); }

class World {
  public:
    /// Starts afresh.
    explicit World(const CaromScene& scene) : scene_(scene) {
        for (uint32_t i = 0; i < scene.ball_count; ++i) balls_.push_back({scene.balls[i], false});
    }

    /// Plays a shot, and puts the ball back if it was sunk.
    void set(uint32_t number, CaromVec position, CaromVec velocity) {
        balls_[number].body.position = position;
        balls_[number].body.velocity = velocity;
        balls_[number].sunk = false;
    }

    /// Runs one frame, and reports every ball.
    void step(double dt, CaromState* states) {
        for (Ball& ball : balls_) {
            if (!ball.sunk) roll(ball, dt);
        }
        // Parting two balls can push one into a third, so look again.
        for (int pass = 0; pass < 8 && collide(); ++pass) {
        }
        for (const Ball& ball : balls_) {
            *states++ = {ball.body.position, ball.body.velocity, ball.sunk ? 1 : 0};
        }
    }

  private:
    struct Ball {
        CaromBall body;
        bool sunk;
    };

    void roll(Ball& ball, double dt) const {
        CaromBall& body = ball.body;
        body.position = body.position + dt * body.velocity;
        body.velocity = std::exp(-scene_.physics.drag * dt) * body.velocity;
        if (length(body.velocity) < scene_.physics.stop_speed) body.velocity = {0, 0};
        for (uint32_t i = 0; i < scene_.pocket_count; ++i) {
            if (length(body.position - scene_.pockets[i].position) < scene_.pockets[i].radius) {
                ball.sunk = true;
            }
        }
    }

    bool collide() {
        bool touched = false;
        for (auto a = balls_.begin(); a != balls_.end(); ++a) {
            for (auto b = a + 1; b != balls_.end(); ++b) {
                if (!a->sunk && !b->sunk && hit_ball(a->body, b->body)) touched = true;
            }
        }
        for (Ball& ball : balls_) {
            if (!ball.sunk && hit_wall(ball.body)) touched = true;
        }
        return touched;
    }

    bool hit_ball(CaromBall& a, CaromBall& b) const {
        const double distance = length(a.position - b.position);
        const double depth = a.radius + b.radius - distance;
        if (depth <= 0 || distance == 0) return false;
        const CaromVec normal = 1 / distance * (a.position - b.position);
        const double closing = std::max(0.0, dot(b.velocity - a.velocity, normal));
        const double kick = (1 + scene_.physics.ball_restitution) * closing;
        push(a, b.mass / (a.mass + b.mass) * normal, depth, kick);
        push(b, -a.mass / (a.mass + b.mass) * normal, depth, kick);
        return true;
    }

    /// Only the nearest box counts, or a ball would catch on the seam between two.
    bool hit_wall(CaromBall& ball) const {
        CaromVec nearest{ball.radius, ball.radius};
        for (uint32_t i = 0; i < scene_.box_count; ++i) {
            const CaromBox& box = scene_.boxes[i];
            const CaromVec offset =
                ball.position - CaromVec{std::max(box.min.x, std::min(ball.position.x, box.max.x)),
                                         std::max(box.min.y, std::min(ball.position.y, box.max.y))};
            if (dot(offset, offset) < dot(nearest, nearest)) nearest = offset;
        }
        const double distance = length(nearest);
        if (distance >= ball.radius || distance == 0) return false;
        const CaromVec normal = 1 / distance * nearest;
        const double closing = std::max(0.0, -dot(ball.velocity, normal));
        push(ball, normal, ball.radius - distance, (1 + scene_.physics.wall_restitution) * closing);
        return true;
    }

    static void push(CaromBall& ball, CaromVec along, double distance, double speed) {
        ball.position = ball.position + distance * along;
        ball.velocity = ball.velocity + speed * along;
    }

    const CaromScene& scene_;
    std::vector<Ball> balls_;
};

}  // namespace

// The interface. Nothing below needs to change.
const CaromPlugin* carom_plugin() {
    static const CaromPlugin plugin = {
        CAROM_PLUGIN_VERSION,
        greeting,
        [](const CaromScene* scene) -> void* {
            std::srand(1);  // So that a scene plays the same way every time.
            return new World(*scene);
        },
        [](void* world, uint32_t ball, CaromVec position, CaromVec velocity) {
            static_cast<World*>(world)->set(ball, position, velocity);
        },
        [](void* world, double dt, CaromState* balls) { static_cast<World*>(world)->step(dt, balls); },
        [](void* world) { delete static_cast<World*>(world); },
    };
    return &plugin;
}
