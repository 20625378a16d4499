#include <carom/props/bench/plain_loop.hpp>

#include <carom/core/bounce.hpp>

namespace carom {
namespace {

bool separate_pair(Ball& a, Ball& b, double restitution) {
    const auto contact = circle_contact({a.position, a.radius}, {b.position, b.radius});
    if (!contact) return false;
    a.position += (contact->depth / 2 + 0.001) * contact->normal;
    b.position -= (contact->depth / 2 + 0.001) * contact->normal;
    const Rebound rebound = elastic_impact({a.velocity}, {b.velocity}, contact->normal, restitution);
    a.velocity = rebound.a;
    b.velocity = rebound.b;
    return true;
}

bool make_pass(const Scene& pool, std::vector<Ball>& balls) {
    bool touched = false;
    for (std::size_t i = 0; i < balls.size(); ++i) {
        for (std::size_t j = i + 1; j < balls.size(); ++j) {
            touched |= separate_pair(balls[i], balls[j], pool.physics.ball_restitution);
        }
    }
    for (Ball& ball : balls) {
        for (const Box& box : pool.boxes) {
            const auto contact = circle_rect_contact({ball.position, ball.radius}, box);
            if (!contact) continue;
            ball.position += (contact->depth + 0.001) * contact->normal;
            ball.velocity = reflect(ball.velocity, contact->normal, pool.physics.wall_restitution);
            touched = true;
        }
    }
    return touched;
}

}  // namespace

int play_plain_loop(const Scene& pool) {
    std::vector<Ball> balls = pool.balls;
    balls.front().velocity = pool.shots.front().velocity;
    const double kept = std::exp(-pool.physics.drag * pool.physics.step);
    int steps = 0;
    for (bool moving = true; moving; ++steps) {
        moving = false;
        for (Ball& ball : balls) {
            ball.velocity = kept * ball.velocity;
            if (length_squared(ball.velocity) < square(pool.physics.stop_speed)) ball.velocity = {};
            ball.position += pool.physics.step * ball.velocity;
            moving = moving || !is_zero(ball.velocity);
        }
        for (int pass = 0; pass < 6 && make_pass(pool, balls);) ++pass;
        std::erase_if(balls, [&](const Ball& ball) {
            return std::ranges::any_of(pool.pockets, [&](const Pocket& pocket) {
                return length_squared(ball.position - pocket.position) < square(pocket.radius);
            });
        });
    }
    return steps;
}

}  // namespace carom
