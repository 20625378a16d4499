// What can be told of a table that carom didn't build, from its walls and balls alone.
#pragma once

#include <carom/core/scene/scene.hpp>

#include <cstdint>
#include <optional>

namespace carom {

/// The table's units for each of the pixel-like ones in which families think: 1 for a table in pixels, and
/// otherwise a power of two, so that scaling by it changes no digit.
double scale_of(const Scene& table);

/// It contains nothing if the table has no wall or pocket.
Box extent_of_fixtures(const Scene& table);

/// Where balls are worth putting: its bounds, or else around all that it has.
Box floor_of(const Scene& table);

/// A user gives a table to learn whether it leaks. A game may leave a side of its own open for balls to go.
enum class Owner : std::uint8_t { user, game };

/// Its own bounds or, if its walls are meant to keep the balls in, a box just outside them.
std::optional<Box> bounds_of(const Scene& table, Owner owner);

/// Whether a ball could roll from one place to the other, straight or round one corner, without sinking.
/// It may start or end inside a wall, as long as it is no deeper on the way.
bool can_roll(const Scene& table, Vec2 from, Vec2 to, double radius);

}  // namespace carom
