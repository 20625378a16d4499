#pragma once

#include <carom/core/math/random.hpp>
#include <carom/props/search/edit/raw_scene.hpp>

#include <span>

namespace carom {

/// A raw scene while it is being changed. It has at least one ball, and its numbers are in range.
struct Draft {
    Scene& scene;
    const Declaration& engine;
    const Room& room;
    Random random;

    [[nodiscard]] Range range(Quantity quantity) const { return range_of(quantity, engine, room); }
    Index any_below(std::size_t count) { return Index(random.integer(0, int(count) - 1)); }
    Ball& any_ball() { return scene.balls[any_below(scene.balls.size())]; }
    Vec2 any_point() { return random.point_in(field_of(engine)); }
    /// Half the time along an axis or a diagonal.
    Vec2 any_direction();
    /// Mostly brisk; sometimes the very top, or a crawl.
    double any_speed();
    /// Nothing, or a size on either side of it, from rounding up to a tenth of `scale`.
    double any_gap(double scale);
};

using Move = void (*)(Draft&);

/// Moves that add, drop and resize parts.
std::span<const Move> part_moves();
/// Moves that make the coincidences which random numbers never do: touches, grazes, ties and seams.
std::span<const Move> geometry_moves();

/// Makes a few moves.
void mutate_raw_scene(Scene& raw, const Declaration& engine, const Room& room, std::uint64_t seed);

/// Gives `raw` the walls, the physics or some of the balls of `other`.
void cross_raw_scenes(Scene& raw, const Scene& other, std::uint64_t seed);

}  // namespace carom
