#include <carom/fuzz/mutator.hpp>
#include <carom/props/search/edit/demands.hpp>

namespace carom {
namespace {

/// The scene with the walls that its `bounds` stand for.
Scene framed(const Draft& draft) {
    Scene scene = draft.scene;
    if (!draft.engine.table) build_frame(scene);
    return scene;
}

/// Two different balls. The second is new if there is but one, and otherwise now and then.
std::pair<Ball&, Ball&> any_two_balls(Draft& draft) {
    std::vector<Ball>& balls = draft.scene.balls;
    const Index first = draft.any_below(balls.size());
    if (balls.size() == 1 || draft.random.chance(0.3)) {
        balls.push_back({draft.any_point(), balls[first].radius, {}, balls[first].mass});
        return {balls[first], balls.back()};
    }
    return {balls[first], balls[(first + 1 + draft.any_below(balls.size() - 1)) % balls.size()]};
}

/// A box's corner, a bar's end or a pocket, as the circle that a centre has to stay out of.
std::optional<Circle> any_corner(Draft& draft, double ball_radius) {
    const Scene scene = framed(draft);
    std::vector<Circle> corners;
    for (Index wall = 0; wall < wall_count(scene); ++wall) {
        const Shape shape = wall_of(scene, wall).shape;
        for (const Vec2 corner : corners_of(shape)) corners.push_back({corner, shape.radius + ball_radius});
    }
    for (const Pocket& pocket : scene.pockets) corners.push_back({pocket.position, pocket.radius});
    if (corners.empty()) return std::nullopt;
    return corners[draft.any_below(corners.size())];
}

/// Sends the ball dead at the target, along its tangent, or anywhere between.
void aim(Draft& draft, Ball& ball, const Circle& target) {
    Random& random = draft.random;
    const Vec2 to = target.centre - ball.position;
    const double miss = random.sign() * target.radius * random.pick({0.0, 1.0, random.uniform()});
    const double sine =
        std::clamp((miss + draft.any_gap(target.radius)) / std::max(length(to), 1e-9), -1.0, 1.0);
    const double speed =
        is_zero(ball.velocity) || random.chance(0.3) ? draft.any_speed() : length(ball.velocity);
    ball.velocity = speed * rotated(direction(to), {std::sqrt(1 - sine * sine), sine});
    // The scene has to last until the ball gets there.
    draft.scene.duration = std::max(draft.scene.duration, 1.5 * length(to) / speed);
}

/// Puts the ball against the wall, and returns the wall's normal there.
Vec2 lay_against(const Scene& scene, Index wall, Ball& ball, double gap) {
    const Shape shape = wall_of(scene, wall).shape;
    const Vec2 away = away_from(shape, ball.position);
    const Vec2 normal = direction(away);
    ball.position = ball.position - away + (shape.radius + ball.radius + gap) * normal;
    return normal;
}

void touch_ball(Draft& draft) {
    const auto [still, moved] = any_two_balls(draft);
    const double smaller = std::min(still.radius, moved.radius);
    const double gap =
        draft.random.chance(0.2) ? -draft.random.uniform(0, smaller / 2) : draft.any_gap(smaller);
    moved.position = still.position + (still.radius + moved.radius + gap) * draft.any_direction();
}

void touch_walls(Draft& draft) {
    const Scene scene = framed(draft);
    if (wall_count(scene) == 0) return;
    Ball& ball = draft.any_ball();
    const Index first = draft.any_below(wall_count(scene));
    const Index second = draft.random.chance(0.5) ? first : draft.any_below(wall_count(scene));
    const double gap = draft.any_gap(ball.radius);
    // Going back and forth settles it in the angle between two walls.
    for (int turn = 0; turn < 8; ++turn) lay_against(scene, turn % 2 == 0 ? first : second, ball, gap);
}

void skim_wall(Draft& draft) {
    const Scene scene = framed(draft);
    if (wall_count(scene) == 0) return;
    Ball& ball = draft.any_ball();
    const Vec2 normal =
        lay_against(scene, draft.any_below(wall_count(scene)), ball, draft.any_gap(ball.radius));
    const Vec2 along = draft.random.sign() * perpendicular(normal);
    ball.velocity = draft.any_speed() * direction(along + draft.any_gap(3) * normal);
}

void aim_at_ball(Draft& draft) {
    const auto [shooter, target] = any_two_balls(draft);
    aim(draft, shooter, {target.position, shooter.radius + target.radius});
}

void aim_at_corner(Draft& draft) {
    Ball& ball = draft.any_ball();
    const auto corner = any_corner(draft, ball.radius);
    if (!corner) return;
    if (draft.random.chance(0.5)) {
        ball.position = corner->centre + draft.random.uniform(1, 4) * corner->radius * draft.any_direction();
    }
    aim(draft, ball, *corner);
}

/// Puts a ball next to another, in the line of that one's nearest neighbour or of its flight.
void line_up(Draft& draft) {
    const auto [end, moved] = any_two_balls(draft);
    Vec2 line = end.velocity;
    double nearest = draft.random.chance(0.5) ? infinity : 0;
    for (const Ball& other : draft.scene.balls) {
        const Vec2 away = end.position - other.position;
        if (&other == &end || &other == &moved || length(away) >= nearest) continue;
        nearest = length(away);
        line = away;
    }
    const double gap =
        draft.random.pick({draft.any_gap(end.radius), draft.random.uniform(0, 2 * end.radius)});
    moved.position = end.position + (end.radius + moved.radius + gap) * direction(line);
}

/// Adds a ball's mirror image across another's line of flight, so that both are hit at one instant.
void make_tie(Draft& draft) {
    const auto [shooter, target] = any_two_balls(draft);
    const Vec2 axis = direction(shooter.velocity);
    const auto mirrored = [&](Vec2 vector) { return 2 * dot(vector, axis) * axis - vector; };
    if (draft.random.chance(0.5)) {
        const double ahead = draft.random.uniform(1, 4) * (shooter.radius + target.radius);
        target.position = shooter.position + ahead * axis + target.radius * perpendicular(axis);
    }
    Ball twin = target;
    twin.position = shooter.position + mirrored(target.position - shooter.position);
    twin.velocity = mirrored(target.velocity);
    draft.scene.balls.push_back(twin);
}

void cut_seam(Draft& draft) {
    std::vector<Box>& boxes = draft.scene.boxes;
    if (boxes.empty()) return;
    Box& box = boxes[draft.any_below(boxes.size())];
    Box rest = box;
    const auto axis = size(box).x > size(box).y ? &Vec2::x : &Vec2::y;
    box.max.*axis = rest.min.*axis = draft.random.uniform(box.min.*axis, box.max.*axis);
    boxes.push_back(rest);
}

/// Closes a wedge of two bars on a ball's line of flight.
void make_wedge(Draft& draft) {
    const Ball& ball = draft.any_ball();
    const Vec2 axis = direction(ball.velocity);
    const double depth = draft.random.uniform(3, 20) * ball.radius;
    const Vec2 tip = ball.position + depth * axis + draft.any_gap(10 * ball.radius) * perpendicular(axis);
    const double mouth = draft.random.spread(1.2, 10) * ball.radius;
    for (const double side : {-mouth, mouth}) {
        draft.scene.bars.push_back({tip, ball.position + side * perpendicular(axis), 0});
    }
}

void press_on(Draft& draft) {
    Ball& ball = draft.any_ball();
    ball.acceleration = draft.random.uniform(0, draft.range(Quantity::force).high) * direction(ball.velocity);
}

constexpr std::array<Move, 13> moves_of_geometry{
    touch_ball, touch_ball, touch_walls, skim_wall,     aim_at_ball,   aim_at_ball, line_up,
    make_tie,   cut_seam,   make_wedge,  aim_at_corner, aim_at_corner, press_on};

}  // namespace

std::span<const Move> geometry_moves() { return moves_of_geometry; }

}  // namespace carom
