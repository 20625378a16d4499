#include <carom/props/families/dealer.hpp>

#include <carom/core/broadphase/fixture_tree.hpp>
#include <carom/props/families/given_table.hpp>

// The dealer's walls and physics.
namespace carom {

namespace {

Scene without_play(Scene table) {
    table.name = table.note = "";
    table.shots.clear();
    table.duration = Scene{}.duration;
    table.expect.reset();
    for (Ball& ball : table.balls) ball.velocity = {};
    return table;
}

}  // namespace

Dealer::Dealer(Random numbers, std::uint64_t seed, const Brief& brief, Scene& scene)
    : random(numbers),
      seed_(seed),
      engine_(brief.engine),
      given_(given_table(brief)),
      scene_(scene),
      most_balls_(engine_.max_balls.value_or(no_index)) {
    clear(scene_);
    if (builds()) return;
    if (brief.table || !engine_.max_balls) {
        most_balls_ = std::min(most_balls_, std::max(ball_count(*given_), Index{1}));
    }
    scene_ = without_play(*given_);
    if (brief.assumed_bounds) {
        scene_.bounds = brief.assumed_bounds;
        inside_ = extent_of_fixtures(*given_);
    }
    floor_ = floor_of(*given_);
    // Scattered at random, the balls would start with the springs wildly stretched.
    if (!scene_.springs.empty()) most_balls_ = ball_count(scene_);
    if (scene_.springs.empty()) scene_.balls.clear();
}

void Dealer::room(Vec2 size, double thickness) {
    if (!builds()) return;
    floor_ = {{0, 0}, size};
    const Box outer = grown(floor_, thickness);
    scene_.bounds = outer;
    box({outer.min, {outer.max.x, 0}});
    box({{outer.min.x, size.y}, outer.max});
    box({{outer.min.x, 0}, {0, size.y}});
    box({{size.x, 0}, {outer.max.x, size.y}});
}

void Dealer::box(const Box& box) {
    if (builds()) scene_.boxes.push_back(box);
}

void Dealer::bar(const Bar& bar) {
    if (can(Feature::bars)) scene_.bars.push_back(bar);
}

void Dealer::pocket(const Pocket& pocket) {
    if (can(Feature::pockets)) scene_.pockets.push_back(pocket);
}

void Dealer::obstacle() {
    const Vec2 middle = random.point_in(floor_);
    if (!can(Feature::bars) || random.chance(0.4)) {
        const Vec2 half = random.point_in({{15, 15}, {50, 50}});
        return box({middle - half, middle + half});
    }
    const double half_length = random.chance(0.2) ? 0 : random.uniform(10, 80);
    const Vec2 half = half_length * telling_direction();
    const bool thin = continuous() && random.chance(0.3);
    bar({middle - half, middle + half, thin ? 0 : random.uniform(10, 25)});
}

void Dealer::restitutions(const Restitutions& values) {
    if (!builds()) return;
    scene_.physics.ball_restitution = values.ball;
    scene_.physics.wall_restitution = values.wall;
}

void Dealer::any_restitutions() {
    const auto any = [&] {
        return random.chance(0.3) ? 1 : random.chance(0.15) ? 0 : random.uniform(0.2, 1);
    };
    const double ball = any();
    restitutions({ball, random.chance(0.3) ? ball : any()});
}

void Dealer::friction(const Losses& losses) {
    if (can(Feature::drag)) scene_.physics.drag = losses.drag;
    if (can(Feature::deceleration)) scene_.physics.deceleration = losses.deceleration;
    if (can(Feature::stop_speed)) scene_.physics.stop_speed = losses.stop_speed;
}

void Dealer::gravity(Vec2 acceleration) {
    if (can(Feature::gravity)) scene_.physics.gravity = force_scale() * acceleration;
}

void Dealer::thrust(Index ball, Vec2 acceleration) {
    if (can(Feature::acceleration)) scene_.balls[ball].acceleration = force_scale() * acceleration;
}

void Dealer::spring(Index a, Index b) {
    if (!can(Feature::springs) || a == b) return;
    const double step = step_of(scene_, engine_);
    const double swing = std::min(random.uniform(2, 12) * std::sqrt(force_scale()), most_stepped_rate / step);
    const double mass = std::min(ball(a).mass, ball(b).mass) / 2;
    const double distance = length(ball(a).position - ball(b).position);
    const double rest_length = std::max(0.0, distance + random.uniform(-40, 40));
    const double damping = random.chance(0.5) ? 0 : random.uniform(0, 1) * mass * swing;
    scene_.springs.push_back({a, b, rest_length, mass * square(swing), damping});
}

void Dealer::finish() {
    if (engine_.step) scene_.physics.step = *engine_.step;
    if (builds()) engine_.restitution.fit(scene_.physics);
    for (int tries = 0; scene_.balls.empty() && tries < 16; ++tries) scatter();
    if (scene_.balls.empty() && !builds() && !given_->balls.empty()) {
        scene_.balls.push_back(given_->balls.front());
    }
    const auto is_still = [](const Ball& ball) { return is_zero(ball.velocity); };
    if (!scene_.balls.empty() && scene_.shots.empty() && std::ranges::all_of(scene_.balls, is_still) &&
        !(builds() && has_forces(scene_))) {
        const auto ball = Index(random.integer(0, int(scene_.balls.size()) - 1));
        const double speed = shot_speed();
        launch(ball, speed * random.unit_vector());
    }
}

}  // namespace carom
