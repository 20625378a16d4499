#include <algorithm>
#include <carom/props/families/given_table.hpp>

#include <carom/core/exact/touch_time.hpp>
#include <carom/core/math/random.hpp>
#include <carom/core/scene/collider.hpp>

#include <array>
#include <bitset>
#include <cmath>
#include <span>

namespace carom {
namespace {

// The radii that count as pixels, and the least that other tables are scaled to.
constexpr double least_pixel_radius = 5;
constexpr double most_pixel_radius = 64;
constexpr double least_scaled_radius = 10;

/// Whether fixtures bar more than half of the table's width on one side of a point. `side` is an axis.
bool is_walled(const Scene& table, Vec2 point, Vec2 side) {
    const Box extent = extent_of_fixtures(table);
    std::bitset<64> barred;
    const auto across = side.x == 0 ? &Vec2::x : &Vec2::y;
    const double lane = size(extent).*across / barred.size();
    if (lane == 0) return false;
    const auto lane_of = [&](Vec2 at) { return std::lround((at - extent.min).*across / lane); };
    for (Index fixture = 0; fixture < fixture_count(table); ++fixture) {
        const Box box = fixture_extent(table, fixture);
        if (std::max(dot(box.min, side), dot(box.max, side)) <= dot(point, side)) continue;
        for (auto i = lane_of(box.min); i < lane_of(box.max); ++i) barred.set(i);
    }
    return barred.count() > barred.size() / 2;
}

/// Whether well over half of the ways from the ball are barred, and it isn't in a sound bucket under gravity.
bool is_hemmed_in(const Scene& table, const Ball& ball) {
    constexpr int rays = 256;
    const Vec2 gravity = table.physics.gravity;
    int open = 0;
    bool leaks_downwards = false;
    Random random(1);
    for (int i = 0; i < rays; ++i) {
        const Vec2 ray = random.unit_vector();
        bool barred = false;
        for (Index fixture = 0; fixture < fixture_count(table) && !barred; ++fixture) {
            const Collider shape = collider_of(table, fixture);
            barred =
                exact::time_to_shape(ball.position, ray, shape, {shape.radius + ball.radius / 2}) < infinity;
        }
        open += int(!barred);
        leaks_downwards = leaks_downwards || (!barred && dot(ray, gravity) > 0);
    }
    const Vec2 up =
        std::abs(gravity.x) > std::abs(gravity.y) ? direction({-gravity.x, 0}) : direction({0, -gravity.y});
    const bool bucket = !is_zero(gravity) && !leaks_downwards && !is_walled(table, ball.position, up);
    return open < 0.42 * rays && !bucket;
}

bool is_enclosure(const Scene& table, Owner owner) {
    const auto is_enclosed = [&](const Ball& ball) {
        if (!contains(extent_of_fixtures(table), ball.position)) return false;
        if (owner == Owner::user) return is_hemmed_in(table, ball);
        constexpr std::array<Vec2, 4> sides{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};
        return std::ranges::all_of(sides, [&](Vec2 side) { return is_walled(table, ball.position, side); });
    };
    // A few balls tell as much as a crowd.
    const auto some = std::span(table.balls).first(std::min<std::size_t>(table.balls.size(), 32));
    return std::ranges::any_of(some, is_enclosed);
}

bool can_roll_straight(const Scene& table, Vec2 from, Vec2 to, double radius) {
    const Box swept = grown(box_around(from, to), radius);
    for (Index fixture = 0; fixture < fixture_count(table); ++fixture) {
        if (!meet(fixture_extent(table, fixture), swept)) continue;
        const Collider shape = collider_of(table, fixture);
        const double clearance = std::min({shape.radius + (fixture < wall_count(table) ? radius : 0),
                                           length(offset_from(shape, from)), length(offset_from(shape, to))});
        if (clearance == 0 || exact::time_to_shape(from, to - from, shape, {(1 - 1e-9) * clearance}) < 1) {
            return false;
        }
    }
    return true;
}

/// Whether a ball there touches nothing.
bool is_clear_at(const Scene& table, Vec2 point, double radius) {
    for (Index fixture = 0; fixture < fixture_count(table); ++fixture) {
        const Collider shape = collider_of(table, fixture);
        if (length(offset_from(shape, point)) < shape.radius + radius) return false;
    }
    return true;
}

}  // namespace

double scale_of(const Scene& table) {
    const double radius = smallest_radius(table);
    if (table.balls.empty() || (least_pixel_radius <= radius && radius <= most_pixel_radius)) return 1;
    return std::ldexp(1, std::ilogb(radius / least_scaled_radius));
}

Box extent_of_fixtures(const Scene& table) {
    Box extent{{infinity, infinity}, {-infinity, -infinity}};
    for (Index fixture = 0; fixture < fixture_count(table); ++fixture) {
        extent = joined(extent, fixture_extent(table, fixture));
    }
    return extent;
}

Box floor_of(const Scene& table) {
    if (table.bounds) return *table.bounds;
    const Vec2 first = table.balls.empty() ? Vec2{} : table.balls.front().position;
    Box floor{first, first};
    for (const Ball& ball : table.balls) {
        floor = joined(floor, grown({ball.position, ball.position}, 8 * ball.radius));
    }
    return joined(floor, extent_of_fixtures(table));
}

std::optional<Box> bounds_of(const Scene& table, Owner owner) {
    if (table.bounds || !is_enclosure(table, owner)) return table.bounds;
    // In frames, a centre may dip past a thin wall and be put back.
    double margin = 0;
    for (const Ball& ball : table.balls) margin = std::max(margin, 2 * ball.radius);
    const Box bounds = grown(floor_of(table), margin);
    return table.home ? joined(bounds, {*table.home, *table.home}) : bounds;
}

bool can_roll(const Scene& table, Vec2 from, Vec2 to, double radius) {
    if (can_roll_straight(table, from, to, radius)) return true;
    for (const double aside : {0.5, -0.5, 1.0, -1.0, 2.0, -2.0, 4.0, -4.0}) {
        const Vec2 turn = 0.5 * (from + to) + aside * radius * perpendicular(direction(to - from));
        if (is_clear_at(table, turn, radius) && can_roll_straight(table, from, turn, radius) &&
            can_roll_straight(table, turn, to, radius)) {
            return true;
        }
    }
    return false;
}

}  // namespace carom
