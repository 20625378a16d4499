#include <carom/props/search/edit/variations.hpp>
#include <carom/props/search/shrink/shrinker.hpp>

namespace carom {
namespace {

/// The ball, half a frame short of the wall's middle and flying squarely at it.
Scene at_the_middle(Scene scene, const Finding& finding, double speed, double lead, double step) {
    Ball& ball = scene.balls[finding.balls.front()];
    const Shape shape = wall_of(scene, finding.wall.value()).shape;
    const Vec2 span = shape.to - shape.from, middle = shape.from + 0.5 * span;
    Vec2 normal = shape.rectangle ? (span.x < span.y ? Vec2{1, 0} : Vec2{0, 1})
                                  : direction(is_zero(span) ? ball.position - middle : perpendicular(span));
    if (dot(normal, ball.position - middle) < 0) normal = -normal;
    const double half = shape.rectangle ? std::min(span.x, span.y) / 2 : shape.radius;
    ball.position = middle + (half + ball.radius + (1 + lead) * speed * step) * normal;
    ball.velocity = -speed * normal;
    scene.duration = 8 * step + 2 * (half + ball.radius) / speed;
    return scene;
}

bool go_through_the_middle(Shrinker& shrinker) {
    const Finding finding = shrinker.finding();
    if (finding.property != Property::tunnelling || !finding.wall) return false;
    const Scene scene = shrinker.scene();
    const double own =
        std::max(length(scene.balls[finding.balls.front()].velocity), shrinker.max_speed() / 64);
    for (int rung = 0; !shrinker.spent(); ++rung) {
        const double speed =
            std::min(std::ldexp(own * (rung % 2 == 0 ? 1 : 1.5), rung / 2), shrinker.max_speed());
        for (const double lead : {0.02, 0.3}) {
            if (shrinker.attempt(at_the_middle(scene, finding, speed, lead, shrinker.step()))) return true;
        }
        if (speed == shrinker.max_speed()) break;
    }
    return false;
}

std::vector<Scene> starker_than(const Scene& scene, const Finding& finding, double max_speed) {
    std::vector<Scene> scenes;
    if (const auto onset = onset_of(scene, finding); onset && !is_zero(onset->velocity)) {
        const Vec2 across = perpendicular(direction(onset->velocity));
        const Ball& ball = scene.balls[onset->ball];
        const double miss = dot(onset->middle - ball.position, across);
        for (const double way :
             {miss, std::copysign(ball.radius / 2, miss), std::copysign(ball.radius / 8, miss)}) {
            scenes.push_back(scene);
            scenes.back().balls[onset->ball].position += way * across;
            scenes.back().duration += 2 * scene.physics.step;
        }
    }
    if (const double room = max_speed / top_speed(scene); room > 1.01 && room < infinity) {
        for (const double factor : {8.0, 2.0, 1.3}) {
            scenes.push_back(at_pace(scene, std::min(room, factor)));
            scenes.push_back(in_slow_motion(scene, std::min(room, factor)));
        }
    }
    for (double Physics::* const loss : {&Physics::drag, &Physics::deceleration}) {
        scenes.push_back(scene);
        scenes.back().physics.*loss = std::min(4 * scene.physics.*loss, loss == &Physics::drag ? 2.0 : 200.0);
    }
    return scenes;
}

}  // namespace

bool make_plain(Shrinker& shrinker) {
    constexpr int most_rounds = 6;
    constexpr std::size_t most_balls = 4;
    if (shrinker.scene().balls.size() > most_balls) return false;
    if (go_through_the_middle(shrinker)) return true;
    bool starker = false;
    for (int round = 0; round < most_rounds && shrinker.finding().excess < plain_excess; ++round) {
        shrinker.least_excess = 1.1 * shrinker.finding().excess;
        const auto scenes = starker_than(shrinker.scene(), shrinker.finding(), shrinker.max_speed());
        const auto attempt = [&](const Scene& scene) { return shrinker.attempt(scene); };
        if (std::ranges::none_of(scenes, attempt)) break;
        starker = true;
    }
    return starker;
}

}  // namespace carom
