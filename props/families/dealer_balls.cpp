#include <carom/props/families/dealer.hpp>

#include <carom/core/exact/touch_time.hpp>
#include <carom/props/families/given_table.hpp>

// The dealer's balls and shots.
namespace carom {
namespace {

constexpr int most_tries = 24;
/// In radii: an overlap this shallow is a touch.
constexpr double rounding_overlap = 1e-10;

}  // namespace

void Dealer::kinds(Kinds wanted) {
    auto& [least, most, mass_ratio] = wanted;
    if (!continuous()) {
        least = std::clamp(least, stepping::least_radius, stepping::most_radius);
        most = std::clamp(most, stepping::least_radius, stepping::most_radius);
        mass_ratio = std::min(mass_ratio, stepping::mass_ratio);
    }
    if (!can(Feature::radii)) least = most = random.uniform(least, (least + most) / 2);
    if (!can(Feature::masses)) mass_ratio = 1;
    kinds_ = wanted;
}

void Dealer::any_kinds() {
    const double radius = random.pick({10.0, 12.0, 16.0});
    random.chance(0.5) ? kinds({radius, radius}) : kinds({3, 30, random.pick({1.0, 4.0, 100.0})});
}

Ball Dealer::kind() {
    if (!builds() && !given_->balls.empty()) {
        Ball like = given_->balls[std::min(scene_.balls.size(), given_->balls.size() - 1)];
        like.position = like.velocity = {};
        return like;
    }
    return {.radius = random.uniform(kinds_.least_radius, kinds_.most_radius),
            .mass = kinds_.mass_ratio > 1 ? random.spread(1, kinds_.mass_ratio) : 1};
}

bool Dealer::fits(const Ball& ball, double overlap) const {
    if (!contains(floor_, ball.position)) return false;
    for (const Ball& other : scene_.balls) {
        const double apart = ball.radius + other.radius - overlap * std::min(ball.radius, other.radius);
        if (length_squared(ball.position - other.position) < square(apart)) return false;
    }
    for (Index fixture = 0; fixture < fixture_count(scene_); ++fixture) {
        if (!meet(fixture_extent(scene_, fixture), grown({ball.position, ball.position}, ball.radius))) {
            continue;
        }
        const Collider shape = collider_of(scene_, fixture);
        const double own = fixture < wall_count(scene_) ? std::max(1 - overlap, 0.01) * ball.radius : 0;
        if (length(offset_from(shape, ball.position)) <= shape.radius + own) return false;
    }
    return true;
}

std::optional<Index> Dealer::place(const Ball& ball, double overlap) {
    if (!continuous()) overlap = std::min(overlap, stepping::overlap);
    if (!engine_.overlapping_starts) overlap = 0;
    if (ball_count(scene_) >= most_balls_ || !fits(ball, std::max(overlap, rounding_overlap))) {
        return std::nullopt;
    }
    scene_.balls.push_back(ball);
    return ball_count(scene_) - 1;
}

Vec2 Dealer::any_spot(double radius) {
    if (builds() || given_->balls.empty() || wall_count(scene_) == 0) return random.point_in(floor_);
    // Only the balls of a given table tell its inside from its outside, so the spot is a walk from one of
    // them.
    Vec2 spot;
    do {
        spot = given_->balls[random.integer(0, int(given_->balls.size()) - 1)].position;
    } while (!is_inside(spot));
    for (int hop = 0; hop < 4; ++hop) {
        const auto landing = slide(spot, random.unit_vector(), radius);
        if (landing) spot += random.uniform() * (landing->position - spot);
    }
    return spot;
}

std::optional<Index> Dealer::scatter() {
    Ball ball = kind();
    for (int tries = 0; tries < most_tries && ball_count(scene_) < most_balls_; ++tries) {
        ball.position = any_spot(ball.radius);
        if (const auto index = place(ball)) return index;
    }
    return std::nullopt;
}

void Dealer::scatter(int count) {
    for (int i = 0; i < count; ++i) scatter();
}

std::optional<Index> Dealer::beside(Index anchor, Vec2 towards, double gap) {
    const Ball& other = ball(anchor);
    Ball next = kind();
    const double distance = other.radius + next.radius + gap;
    next.position = other.position + distance * towards;
    // A small ball that goes the same way shows whether a wall lies between.
    const auto wall = slide(other.position, towards, other.radius / 4);
    if (wall && length(wall->position - other.position) < distance) return std::nullopt;
    if (!builds() && !can_roll(scene_, other.position, next.position, std::min(other.radius, next.radius))) {
        return std::nullopt;
    }
    return place(next, gap < 0 ? -1.001 * gap / std::min(other.radius, next.radius) : 0);
}

std::optional<Dealer::Landing> Dealer::slide(Vec2 from, Vec2 towards, double radius) const {
    double nearest = infinity;
    Index first = no_index;
    for (Index fixture = 0; fixture < fixture_count(scene_); ++fixture) {
        const Collider shape = collider_of(scene_, fixture);
        const double reach = shape.radius + (fixture < wall_count(scene_) ? radius : 0);
        const double distance = exact::time_to_shape(from, towards, shape, {reach});
        if (distance < nearest) first = fixture;
        nearest = std::min(nearest, distance);
    }
    if (first >= wall_count(scene_)) return std::nullopt;
    const Vec2 position = from + nearest * towards;
    return Landing{position, direction(offset_from(collider_of(scene_, first), position))};
}

std::optional<Dealer::Landing> Dealer::by_a_wall(double gap) {
    Ball next = kind();
    for (int tries = 0; tries < most_tries && ball_count(scene_) < most_balls_; ++tries) {
        next.position = any_spot(next.radius);
        if (!fits(next, 0)) continue;
        const auto landing = slide(next.position, random.unit_vector(), next.radius);
        if (!landing) continue;
        next.position = landing->position + gap * landing->normal;
        if (!builds() && !can_roll(scene_, landing->position, next.position, next.radius)) continue;
        if (place(next, gap < 0 ? -1.001 * gap / next.radius : 0)) {
            return Landing{next.position, landing->normal};
        }
    }
    return std::nullopt;
}

double Dealer::shot_speed() {
    return random.chance(0.25) ? top_speed() : random.uniform(0.1, 1) * top_speed();
}

void Dealer::launch(Index ball, Vec2 velocity) {
    const double speed = length(velocity);
    // A hair less, or rounding could put it over.
    scene_.balls[ball].velocity =
        speed > top_speed() ? (1 - 0x1p-50) * top_speed() / speed * velocity : velocity;
}

void Dealer::stir(double share, double chance) {
    for (Ball& ball : scene_.balls) {
        if (!is_zero(ball.velocity) || !random.chance(chance)) continue;
        const double speed = random.uniform() * share * top_speed();
        ball.velocity = speed * random.unit_vector();
    }
}

double Dealer::hair() {
    if (random.chance(0.25)) return 0;
    const double sign = random.sign();
    return sign * random.spread(1e-14, 1e-10);
}

Vec2 Dealer::telling_direction() {
    if (random.chance(0.4)) return random.unit_vector();
    Vec2 along = random.chance(0.7) ? Vec2{1, 0} : direction({1, 1});
    for (int turns = random.integer(0, 3); turns > 0; --turns) along = perpendicular(along);
    return along;
}

}  // namespace carom
