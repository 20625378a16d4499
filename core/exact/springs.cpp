#include <carom/core/exact/springs.hpp>

#include <numeric>

namespace carom::exact {

void Springs::load(const Scene& scene) {
    scene_ = &scene;
    rate_ = 0;
    pulls_.assign(scene.springs.size(), {});
    balls_.clear();
    if (empty()) return;
    first_of_.assign(scene.balls.size() + 1, 0);
    for (const Spring& spring : scene.springs) {
        ++first_of_[spring.a];
        ++first_of_[spring.b];
    }
    std::partial_sum(first_of_.begin(), first_of_.end(), first_of_.begin());
    by_ball_.resize(first_of_.back());
    for (Index i = 0; i < scene.springs.size(); ++i) {
        by_ball_[--first_of_[scene.springs[i].a]] = i;
        by_ball_[--first_of_[scene.springs[i].b]] = i;
    }
    for (Index ball = 0; ball < ball_count(scene); ++ball) {
        double stiffness = 0;
        double damping = 0;
        for (const Index i : springs_on(ball)) {
            stiffness += scene.springs[i].stiffness;
            damping += scene.springs[i].damping;
        }
        // Twice a ball's own share bounds every mode of the network (Gershgorin).
        const double give = 2 / scene.balls[ball].mass;
        rate_ = std::max({rate_, std::sqrt(stiffness * give), damping * give});
        if (!springs_on(ball).empty()) balls_.push_back(ball);
    }
    halfway_.resize(scene.balls.size());
}

Vec2 Springs::force_on(Index ball) const {
    Vec2 sum;
    if (empty()) return sum;
    for (const Index i : springs_on(ball)) sum += (scene_->springs[i].a == ball ? 1 : -1) * pulls_[i].force();
    return sum;
}

void Springs::pull(const World& world, double tick) {
    const auto pull_all = [&] {
        for (std::size_t i = 0; i < pulls_.size(); ++i) {
            const Spring& spring = scene_->springs[i];
            const Vec2 offset = world.position(spring.b) - world.position(spring.a) +
                                tick / 2 * (world.velocity(spring.b) - world.velocity(spring.a));
            const bool cut = world.details[spring.a].sunk || world.details[spring.b].sunk;
            pulls_[i] = cut ? Pull{} : pull_of(spring, offset, halfway_[spring.b] - halfway_[spring.a]);
        }
    };
    for (const Index ball : balls_) halfway_[ball] = world.velocity(ball);
    pull_all();
    // Damping needs the velocities halfway through the tick, which need a first guess at the pulls.
    for (const Index ball : balls_) {
        const Ball& given = scene_->balls[ball];
        const Physics& physics = scene_->physics;
        const Vec2 force = force_on(ball) / given.mass + given.acceleration + physics.gravity;
        const Vec2 unbraked = halfway_[ball] + tick / 2 * (force - physics.drag * halfway_[ball]);
        halfway_[ball] = braked(unbraked, tick / 2 * physics.deceleration);
    }
    pull_all();
}

void Springs::mend(const World& world, Index ball, std::vector<Index>& partners) {
    if (empty()) return;
    for (const Index i : springs_on(ball)) {
        const Spring& spring = scene_->springs[i];
        const Index partner = spring.a == ball ? spring.b : spring.a;
        if (world.details[partner].sunk) continue;
        if (world.details[ball].sunk) {
            pulls_[i] = {};
        } else if (spring.damping > 0) {
            // The elastic part stays: taking it afresh would lose a little energy at every impact.
            const Vec2 velocity = world.velocity(spring.b) - world.velocity(spring.a);
            const double damping = spring.damping * dot(velocity, pulls_[i].axis);
            // Mending what hasn't changed would have two jammed ends undo each other's holds for ever.
            const double speeds =
                rough_length(world.velocity(spring.a)) + rough_length(world.velocity(spring.b));
            if (std::abs(damping - pulls_[i].damping) <= spring.damping * noise_speed(speeds, world.creep)) {
                continue;
            }
            pulls_[i].damping = damping;
        } else {
            continue;
        }
        partners.push_back(partner);
    }
}

}  // namespace carom::exact
