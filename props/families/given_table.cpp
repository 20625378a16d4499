#include <carom/props/families/given_table.hpp>

#include <carom/core/exact/touch_time.hpp>
#include <carom/core/shape.hpp>

#include <bitset>
#include <cmath>

namespace carom {
namespace {

// The radii that count as pixels, and the least that other tables are scaled to.
constexpr double least_pixel_radius = 5;
constexpr double most_pixel_radius = 64;
constexpr double least_scaled_radius = 10;

/// Whether fixtures bar more than half of the ways out of their `extent` towards a side, given as an axis.
bool is_walled(const Scene& table, const Box& extent, Vec2 side) {
    std::bitset<64> barred;
    const auto across = side.x == 0 ? &Vec2::x : &Vec2::y;
    const double lane = size(extent).*across / barred.size();
    if (lane == 0) return false;
    const auto lane_of = [&](Vec2 point) { return std::size_t((point - extent.min).*across / lane + 0.5); };
    for (Index fixture = 0; fixture < fixture_count(table); ++fixture) {
        const Box box = fixture_extent(table, fixture);
        if (std::max(dot(box.min, side), dot(box.max, side)) <= dot(centre(extent), side)) continue;
        for (std::size_t i = lane_of(box.min); i < lane_of(box.max); ++i) barred.set(i);
    }
    return barred.count() > barred.size() / 2;
}

bool is_enclosure(const Scene& table, Owner owner) {
    if (wall_count(table) == 0) return false;
    Box extent = fixture_extent(table, 0);
    for (Index fixture = 1; fixture < fixture_count(table); ++fixture) {
        extent = joined(extent, fixture_extent(table, fixture));
    }
    for (const Ball& ball : table.balls) {
        if (!contains(extent, ball.position)) return false;
    }
    int open_sides = 0;
    for (const Vec2 side : {Vec2{1, 0}, Vec2{-1, 0}, Vec2{0, 1}, Vec2{0, -1}}) {
        if (is_walled(table, extent, side)) continue;
        // Under gravity, an open top is a bucket and no leak.
        if (owner == Owner::game || dot(side, table.physics.gravity) < 0) return false;
        ++open_sides;
    }
    return open_sides <= 1;
}

bool can_roll_straight(const Scene& table, Vec2 from, Vec2 to, double radius) {
    const Box swept = grown(box_around(from, to), radius);
    for (Index fixture = 0; fixture < fixture_count(table); ++fixture) {
        if (!meet(fixture_extent(table, fixture), swept)) continue;
        const Shape shape = shape_of(table, fixture);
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
        const Shape shape = shape_of(table, fixture);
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

Box floor_of(const Scene& table) {
    if (table.bounds) return *table.bounds;
    const Vec2 first = table.balls.empty() ? Vec2{} : table.balls.front().position;
    Box floor{first, first};
    for (const Ball& ball : table.balls) {
        floor = joined(floor, grown({ball.position, ball.position}, 8 * ball.radius));
    }
    for (Index fixture = 0; fixture < fixture_count(table); ++fixture) {
        floor = joined(floor, fixture_extent(table, fixture));
    }
    return floor;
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
