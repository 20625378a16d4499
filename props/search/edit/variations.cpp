#include <carom/props/search/edit/variations.hpp>

#include <carom/core/scene/transform.hpp>
#include <carom/props/search/edit/demands.hpp>

namespace carom {
namespace {

/// Gives every ball the smallest radius, and moves a lone pair together so that their gap stays.
void level_radii(Scene& scene) {
    const double radius = smallest_radius(scene);
    if (scene.balls.size() == 2 && scene.springs.empty()) {
        Ball& a = scene.balls[0];
        Ball& b = scene.balls[1];
        const Vec2 way = (a.radius - b.radius) * direction(b.position - a.position);
        (a.radius > b.radius ? a : b).position += way;
    }
    for (Ball& ball : scene.balls) ball.radius = radius;
}

}  // namespace

Scene without(Scene scene, Trait ingredient) {
    Physics& physics = scene.physics;
    if (ingredient == Trait::gravity) physics.gravity = {};
    if (ingredient == Trait::deceleration) physics.deceleration = 0;
    if (ingredient == Trait::stop_speed) physics.stop_speed = 0;
    if (ingredient == Trait::drag) physics.drag = 0;
    if (ingredient == Trait::inelastic) physics.ball_restitution = physics.wall_restitution = 1;
    if (ingredient == Trait::radii) level_radii(scene);
    for (Ball& ball : scene.balls) {
        if (ingredient == Trait::thrust) ball.acceleration = {};
        if (ingredient == Trait::masses) ball.mass = 1;
    }
    for (Spring& spring : scene.springs) {
        if (ingredient == Trait::damping) spring.damping = 0;
    }
    return scene;
}

Scene parted(Scene scene) {
    constexpr int rounds = 8;
    constexpr double clearance = 1.001;
    for (int round = 0; round < rounds; ++round) {
        for (Ball& ball : scene.balls) {
            const auto leave = [&](Vec2 away, double reach) {
                if (length(away) >= reach) return;
                ball.position +=
                    (clearance * reach - length(away)) * (is_zero(away) ? Vec2{1, 0} : direction(away));
            };
            for (const Ball* other = scene.balls.data(); other != &ball; ++other) {
                leave(ball.position - other->position, ball.radius + other->radius);
            }
            for (Index wall = 0; wall < wall_count(scene); ++wall) {
                const Shape shape = wall_of(scene, wall).shape;
                leave(away_from(shape, ball.position), ball.radius + shape.radius);
            }
        }
    }
    return scene;
}

Scene shifted(const Scene& scene, Vec2 shift) { return transformed(scene, {.shift = shift}); }

Scene with_masses_scaled(Scene scene, double factor) {
    for (Ball& ball : scene.balls) ball.mass *= factor;
    for (Spring& spring : scene.springs) {
        spring.stiffness *= factor;
        spring.damping *= factor;
    }
    return scene;
}

Scene at_pace(Scene scene, double factor) {
    scale_speeds(scene, factor);
    scene.duration = std::max(scene.duration / factor, std::min(scene.duration, 8 * scene.physics.step));
    for (Shot& shot : scene.shots) {
        if (shot.time) *shot.time /= factor;
    }
    return scene;
}

Scene in_slow_motion(Scene scene, double factor) {
    Physics& physics = scene.physics;
    physics.drag *= factor;
    physics.stop_speed *= factor;
    physics.deceleration *= square(factor);
    physics.gravity = square(factor) * physics.gravity;
    for (Ball& ball : scene.balls) ball.acceleration = square(factor) * ball.acceleration;
    for (Spring& spring : scene.springs) {
        spring.stiffness *= square(factor);
        spring.damping *= factor;
    }
    return at_pace(std::move(scene), factor);
}

std::optional<Onset> onset_of(const Scene& scene, const Finding& finding) {
    const bool lone_wall = finding.balls.size() == 1 && (finding.wall || wall_count(scene) == 1);
    if (!lone_wall && finding.balls.size() != 2) return std::nullopt;
    const Ball& ball = scene.balls[finding.balls.front()];
    const Ball& second = scene.balls[finding.balls.back()];
    const Shape shape = lone_wall ? wall_of(scene, finding.wall.value_or(0)).shape
                                  : Shape{second.position, second.position, second.radius};
    const Vec2 velocity = ball.velocity - (lone_wall ? Vec2{} : second.velocity);
    // It goes as far as it surely can, and so ends where it touches or passes nearest.
    Vec2 place = ball.position;
    double left = finding.time * length(velocity);
    for (int stride = 0; stride < 32; ++stride) {
        const double way =
            std::clamp(length(away_from(shape, place)) - shape.radius - ball.radius, 0.0, left);
        place += way * direction(velocity);
        left -= way;
    }
    const Vec2 away = away_from(shape, place);
    if (is_zero(away)) return std::nullopt;
    return Onset{finding.balls.front(), velocity, direction(away),
                 place - away + shape.radius * direction(away), 0.5 * (shape.from + shape.to)};
}

Scene head_on(Scene scene, const Onset& onset) {
    Ball& ball = scene.balls[onset.ball];
    const Vec2 across = perpendicular(onset.normal);
    ball.position -= dot(ball.position - onset.surface, across) * across;
    ball.velocity -= dot(onset.velocity, across) * across;
    return scene;
}

Scene with_other_wall(const Scene& scene, const Onset& onset, bool is_box, bool at_corner) {
    const Shape old = wall_of(scene, 0).shape;
    const double radius = scene.balls[onset.ball].radius;
    const double thickness =
        old.rectangle ? std::min(old.to.x - old.from.x, old.to.y - old.from.y) : 2 * old.radius;
    const double span = 20 * radius + length(onset.velocity) * scene.duration;
    Scene bare = scene;
    bare.boxes.clear();
    bare.bars.clear();
    bare.bounds.reset();
    if (!is_box) {
        const Vec2 core = onset.surface - thickness / 2 * onset.normal;
        const Vec2 along = span * perpendicular(onset.normal);
        bare.bars = {at_corner ? Bar{onset.surface, onset.surface - span * onset.normal}
                               : Bar{core - along, core + along, thickness / 2}};
        return bare;
    }
    // A box can't turn, so all else does.
    const Vec2 normal = at_corner ? direction({1, 1}) : Vec2{1, 0};
    const Transform turn{.turn = {dot(onset.normal, normal), cross(onset.normal, normal)}};
    bare = transformed(bare, {.turn = turn.turn, .shift = onset.surface - turn.placed(onset.surface)});
    const Vec2 back{std::max(thickness, stepping::thickness), span};
    bare.boxes = {{onset.surface - back, onset.surface + Vec2{0, at_corner ? 0 : span}}};
    return bare;
}

}  // namespace carom
