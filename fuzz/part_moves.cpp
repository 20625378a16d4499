#include <carom/fuzz/mutator.hpp>
#include <carom/props/search/edit/erase.hpp>

namespace carom {
namespace {

double any_in(Draft& draft, Range range) {
    Random& random = draft.random;
    // Only a radius or a mass has a range that starts above zero, and those vary by factors.
    const double inside =
        range.low > 0 ? random.spread(range.low, range.high) : random.uniform(range.low, range.high);
    return random.pick(
        {range.low, range.high, std::clamp(0.0, range.low, range.high), inside, inside, inside / 30});
}

void change_number(Draft& draft) {
    Random& random = draft.random;
    const std::vector<SceneNumber> numbers = numbers_of(draft.scene);
    const SceneNumber number = numbers[draft.any_below(numbers.size())];
    const SceneNumber other = numbers[draft.any_below(numbers.size())];
    const Range range = draft.range(number.quantity);
    const double old = *number.value;
    *number.value = random.pick({
        any_in(draft, range),
        old + random.sign() * (range.high - range.low) * random.spread(1e-6, 0.03),
        old * random.uniform(0.5, 2),
        std::nextafter(old, old + random.sign() * old),
        std::round(old),
        other.quantity == number.quantity ? *other.value : -old,
    });
}

void change_physics(Draft& draft) {
    Random& random = draft.random;
    Physics& physics = draft.scene.physics;
    const auto restitution = [&] {
        return random.pick({0.0, 1.0, random.uniform(), random.spread(1e-3, 0.1)});
    };
    const auto seldom = [&](double most) { return random.chance(0.3) ? random.uniform(0, most) : 0; };
    if (random.chance(0.5)) {
        physics.ball_restitution = restitution();
        physics.wall_restitution = restitution();
    } else {
        physics.drag = seldom(10);
        physics.deceleration = seldom(500);
        physics.stop_speed = seldom(20);
        physics.gravity = seldom(draft.range(Quantity::force).high) * draft.any_direction();
    }
}

/// Moves the step, drag and gravity, or some numbers of one kind, by orders of magnitude.
void change_magnitude(Draft& draft) {
    if (!draft.room.extreme) return change_number(draft);
    Random& random = draft.random;
    const double factor = random.spread(1e-4, 1e4);
    if (random.chance(0.2)) {
        draft.scene.physics.step *= factor;
        draft.scene.duration *= factor;
        return;
    }
    if (random.chance(0.2)) {
        Physics& physics = draft.scene.physics;
        const double strongest = most_exact_pull * smallest_radius(draft.scene) / square(physics.step);
        if (random.chance(0.7)) physics.drag = random.spread(1e-3, 1) * most_exact_rate / physics.step;
        if (random.chance(0.5)) physics.gravity = random.spread(1e-6, 1) * strongest * draft.any_direction();
        return;
    }
    const Quantity chosen = random.pick(
        {Quantity::ball_radius, Quantity::mass, Quantity::force, Quantity::friction, Quantity::spring});
    for (const auto [value, quantity] : numbers_of(draft.scene)) {
        if (quantity == chosen && random.chance(0.5)) *value *= factor;
    }
}

void change_duration(Draft& draft) {
    draft.scene.duration = draft.random.spread(0.01, 1) * draft.room.duration;
}

void change_frame(Draft& draft) {
    draft.scene.bounds.reset();
    if (draft.random.chance(0.3)) return;
    Box around{draft.scene.balls[0].position, draft.scene.balls[0].position};
    for (const Ball& ball : draft.scene.balls) {
        around = joined(around, grown({ball.position, ball.position}, ball.radius));
    }
    // At its tightest, the frame touches the outermost balls.
    draft.scene.bounds = grown(around, stepping::thickness + draft.random.pick({0.0, 5.0, 20.0, 100.0}));
}

void add_ball(Draft& draft) {
    Ball ball = draft.any_ball();
    ball.position = draft.any_point();
    ball.velocity = draft.random.chance(0.5) ? Vec2{} : draft.any_speed() * draft.any_direction();
    if (draft.random.chance(0.3)) ball.radius = any_in(draft, draft.range(Quantity::ball_radius));
    if (draft.random.chance(0.3)) ball.mass = any_in(draft, draft.range(Quantity::mass));
    draft.scene.balls.push_back(ball);
}

void add_fixture(Draft& draft) {
    Random& random = draft.random;
    const Ball& ball = draft.any_ball();
    const Vec2 near = ball.position + random.uniform(2, 6) * ball.radius * direction(ball.velocity);
    const Vec2 reach = random.uniform(0, 150) * draft.any_direction();
    switch (random.integer(0, 4)) {
        case 0:
            draft.scene.pockets.push_back({near, random.uniform(1, 40)});
            break;
        case 1:
        case 2:
            draft.scene.bars.push_back(
                {near - random.uniform() * reach, near + reach, random.pick({0.0, 1.0, 10.0})});
            break;
        default:
            draft.scene.boxes.push_back(box_around(near - random.pick({0.0, 1.0}) * reach, near + reach));
    }
}

void add_spring(Draft& draft) {
    Random& random = draft.random;
    const std::size_t balls = draft.scene.balls.size();
    draft.scene.springs.push_back({draft.any_below(balls), draft.any_below(balls), random.uniform(0, 200),
                                   random.spread(1, 500), random.pick({0.0, random.uniform(0, 5)})});
}

void add_shot(Draft& draft) {
    Shot shot{draft.any_below(draft.scene.balls.size()), draft.any_speed() * draft.any_direction()};
    if (draft.random.chance(0.7)) shot.time = draft.random.uniform(0, draft.scene.duration);
    draft.scene.shots.push_back(shot);
}

void drop_part(Draft& draft) {
    Scene& scene = draft.scene;
    const auto one_of = [&](std::size_t count) -> Doomed {
        const bool spared = count == 0 || draft.random.chance(0.6);
        return [gone = spared ? no_index : draft.any_below(count)](Index part) { return part == gone; };
    };
    if (scene.balls.size() > 1) erase_balls(scene, draft.engine, one_of(scene.balls.size()));
    erase_walls(scene, one_of(wall_count(scene)));
    erase_parts(scene.pockets, one_of(scene.pockets.size()));
    erase_parts(scene.springs, one_of(scene.springs.size()));
    erase_parts(scene.shots, one_of(scene.shots.size()));
}

void renumber_balls(Draft& draft) { std::swap(draft.any_ball(), draft.any_ball()); }

constexpr std::array<Move, 17> moves_of_parts{
    change_magnitude, change_magnitude, change_number, change_number, change_number, change_number,
    change_physics,   change_duration,  change_frame,  add_ball,      add_ball,      add_fixture,
    add_spring,       add_shot,         drop_part,     drop_part,     renumber_balls};

}  // namespace

std::span<const Move> part_moves() { return moves_of_parts; }

}  // namespace carom
