#include <carom/props/search/edit/numbers.hpp>
#include <carom/props/search/edit/rounding.hpp>
#include <carom/props/search/edit/variations.hpp>
#include <carom/props/search/shrink/shrinker.hpp>

namespace carom {
namespace {

/// The value that a reader least has to think about.
double plainest(Quantity quantity) {
    if (quantity == Quantity::ball_radius) return 10;
    return quantity == Quantity::mass || quantity == Quantity::restitution ? 1 : 0;
}

void shift_first_ball_to_origin(Scene& scene) {
    const Vec2 origin = scene.balls.front().position;
    for (Ball& ball : scene.balls) ball.position -= origin;
}

/// Turns a scene of balls alone, so that the first moving one goes along +x.
void turn_to_x(Scene& scene) {
    const auto moving =
        std::ranges::find_if(scene.balls, [](const Ball& ball) { return !is_zero(ball.velocity); });
    if (moving == scene.balls.end() || moving->velocity.x == 0 || moving->velocity.y == 0) return;
    const Vec2 along = direction(moving->velocity);
    const auto turn = [&](auto&... vectors) { ((vectors = rotated(vectors, {along.x, -along.y})), ...); };
    for (Ball& ball : scene.balls) turn(ball.position, ball.velocity, ball.acceleration);
    for (Shot& shot : scene.shots) turn(shot.velocity);
    turn(scene.physics.gravity);
    moving->velocity.y = 0;
}

/// A rounder scene must not be a stranger one, so no overlap may deepen and no box go flat.
template <class Edit>
bool attempt_tidying(Shrinker& shrinker, const Edit& edit) {
    if (shrinker.spent()) return false;
    Scene candidate = shrinker.scene();
    edit(candidate);
    // Adding zero turns -0 into 0.
    for (const SceneNumber& number : numbers_of(candidate)) *number.value += 0.0;
    const Demands now = demands_of(shrinker.scene());
    const Demands then = demands_of(candidate);
    return then.overlap <= now.overlap + 1e-9 && then.thinness <= std::max(now.thinness, 1.0) &&
           shrinker.attempt(std::move(candidate));
}

/// Among fixed walls a ball moves by less than a radius, or it could land behind one. In a scene that was
/// made plain it could land off the middle.
bool may_become(const Shrinker& shrinker, const SceneNumber& number, double value, double least_radius) {
    if (!shrinker.walls_are_fixed() && shrinker.least_excess == 0) return true;
    if (number.quantity == Quantity::ball_place) return std::abs(value - *number.value) < least_radius;
    return number.quantity != Quantity::wall_place && number.quantity != Quantity::wall_radius &&
           number.quantity != Quantity::ball_radius;
}

bool round_number(Shrinker& shrinker, std::size_t which) {
    Scene current = shrinker.scene();
    const SceneNumber number = numbers_of(current)[which];
    const double least_radius = 1 / demands_of(current).smallness;
    double tried = *number.value;
    for (const int digits : {0, 1, 2, 3, 4, 6, 9, 12}) {
        const double value = digits == 0 ? plainest(number.quantity) : rounded(*number.value, digits);
        if (value == *number.value) break;
        if (value == tried || !may_become(shrinker, number, value, least_radius)) continue;
        tried = value;
        if (attempt_tidying(shrinker, [&](Scene& scene) { *numbers_of(scene)[which].value = value; })) {
            return true;
        }
    }
    return false;
}

}  // namespace

bool drop_features(Shrinker& shrinker) {
    if (shrinker.engine().table) return false;
    bool simpler = shrinker.attempt_edit([](Scene& scene) { scene.home.reset(); });
    for (const Trait ingredient : ingredients) {
        simpler |= shrinker.attempt(without(shrinker.scene(), ingredient));
    }
    if (!shrinker.engine().step && shrinker.step() > Physics{}.step) {
        simpler |= shrinker.attempt_edit([](Scene& scene) { scene.physics.step = Physics{}.step; });
    }
    return simpler;
}

bool move_to_origin(Shrinker& shrinker) {
    const Scene& scene = shrinker.scene();
    // Walls tend to have round numbers already, and a shift would spoil them.
    if (shrinker.walls_are_fixed() || wall_count(scene) > 0 || !scene.pockets.empty()) return false;
    const bool moved = shrinker.attempt_edit(shift_first_ball_to_origin);
    return attempt_tidying(shrinker, turn_to_x) || moved;
}

bool round_numbers(Shrinker& shrinker) {
    bool simpler = false;
    // An engine may take only equal balls, and then they can only change together.
    const Ball first = shrinker.scene().balls.front();
    for (const int digits : {1, 2}) {
        if (shrinker.walls_are_fixed()) break;
        simpler = attempt_tidying(shrinker, [&](Scene& scene) {
            for (Ball& ball : scene.balls) ball.radius = rounded(first.radius, digits);
        });
        if (simpler) break;
    }
    Scene layout = shrinker.scene();
    const std::size_t count = numbers_of(layout).size();
    for (std::size_t i = 0; i < count && !shrinker.spent(); ++i) simpler |= round_number(shrinker, i);
    return simpler;
}

}  // namespace carom
