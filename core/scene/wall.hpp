// A scene lists its walls by kind, as its file does. Everything else sees them through this header.
#pragma once

#include <carom/core/scene/scene.hpp>

#include <algorithm>
#include <array>
#include <cassert>

namespace carom {

/// A rectangle, or all points within `radius` of a segment. A ball or a pocket is a segment of no length.
struct Shape {
    Vec2 from;  ///< A rectangle's lowest corner.
    Vec2 to;
    double radius = 0;
    bool rectangle = false;
};

constexpr Shape shape_of(const Box& box) { return {box.min, box.max, 0, true}; }
constexpr Shape shape_of(const Bar& bar) { return {bar.from, bar.to, bar.radius}; }
constexpr Shape shape_of(const Pocket& pocket) { return {pocket.position, pocket.position, pocket.radius}; }

constexpr Box extent_of(const Shape& shape) {
    return shape.rectangle ? Box{shape.from, shape.to}
                           : grown(box_around(shape.from, shape.to), shape.radius);
}

/// A segment has each of its ends twice.
constexpr std::array<Vec2, 4> corners_of(const Shape& shape) {
    const auto& [from, to, radius, rectangle] = shape;
    return {from, to, rectangle ? Vec2{from.x, to.y} : from, rectangle ? Vec2{to.x, from.y} : to};
}

struct Wall {
    Shape shape;  ///< Where it stands, in the scene's axes.
    double restitution = 1;
    const char* noun = "";
    const char* list = "";  ///< Its list in a scene file, and its place there.
    Index place = 0;
};

inline Wall wall_of(const Scene& scene, Index wall) {
    assert(wall < wall_count(scene));
    const double restitution = scene.physics.wall_restitution;
    if (wall < scene.boxes.size()) return {shape_of(scene.boxes[wall]), restitution, "box", "boxes", wall};
    const auto bar = Index(wall - scene.boxes.size());
    return {shape_of(scene.bars[bar]), restitution, "bar", "bars", bar};
}

/// A ball, a wall or a pocket.
struct BodyId {
    enum class Kind : std::uint8_t { ball, wall, pocket };

    Index index = no_index;  ///< Among those of its kind.
    Kind kind = Kind::ball;

    [[nodiscard]] constexpr bool is_ball() const { return kind == Kind::ball; }
    [[nodiscard]] constexpr bool is_wall() const { return kind == Kind::wall; }
    [[nodiscard]] constexpr bool is_pocket() const { return kind == Kind::pocket; }
    friend constexpr bool operator==(BodyId, BodyId) = default;
};

constexpr BodyId ball_id(Index ball) { return {ball}; }
constexpr BodyId wall_id(Index wall) { return {wall, BodyId::Kind::wall}; }

/// As messages have it: "ball 2", "box 0".
inline std::string name_of(const Scene& scene, BodyId body) {
    if (!body.is_wall()) return (body.is_ball() ? "ball " : "pocket ") + std::to_string(body.index);
    const Wall wall = wall_of(scene, body.index);
    return wall.noun + (" " + std::to_string(wall.place));
}

inline double restitution_of(const Scene& scene, BodyId body) {
    return body.is_wall() ? wall_of(scene, body.index).restitution : scene.physics.ball_restitution;
}

/// Of a wall or a pocket.
inline Shape shape_of(const Scene& scene, BodyId body) {
    return body.is_wall() ? wall_of(scene, body.index).shape : shape_of(scene.pockets[body.index]);
}

/// Fixtures are walls and then pockets, numbered through, as the broadphase lists them.
inline Index fixture_count(const Scene& scene) { return wall_count(scene) + Index(scene.pockets.size()); }

inline BodyId fixture_id(const Scene& scene, Index fixture) {
    const Index walls = wall_count(scene);
    return fixture < walls ? wall_id(fixture) : BodyId{fixture - walls, BodyId::Kind::pocket};
}

inline Box fixture_extent(const Scene& scene, Index fixture) {
    return extent_of(shape_of(scene, fixture_id(scene, fixture)));
}

/// Replaces `list` with what `make` gives for each fixture's shape, in order.
template <class T, class Make>
void list_fixtures(const Scene& scene, std::vector<T>& list, const Make& make) {
    list.resize(fixture_count(scene));
    const auto of = [&](const auto& fixture) { return make(shape_of(fixture)); };
    auto next = std::transform(scene.boxes.begin(), scene.boxes.end(), list.begin(), of);
    next = std::transform(scene.bars.begin(), scene.bars.end(), next, of);
    std::transform(scene.pockets.begin(), scene.pockets.end(), next, of);
}

}  // namespace carom
