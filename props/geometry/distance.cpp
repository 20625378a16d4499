#include <carom/props/geometry/distance.hpp>

#include <array>

namespace carom {
namespace {

bool chord_crosses(const Shape& shape, Vec2 start, Vec2 end, const std::array<Vec2, 4>& corners) {
    double left = -infinity;
    double right = infinity;
    for (const Vec2 corner : corners) {
        left = std::max(left, cross(end - start, corner - start));
        right = std::min(right, cross(end - start, corner - start));
    }
    if (left < 0 || right > 0 || !meet(box_around(start, end), box_around(shape.from, shape.to))) {
        return false;
    }
    const Vec2 along = shape.to - shape.from;
    return shape.rectangle || cross(along, start - shape.from) * cross(along, end - shape.from) < 0;
}

/// A convex solid lies behind the tangent at its nearest point to `path` at `time`. This is whether the path
/// stays `distance` in front of that line from `first` to `last`.
bool stays_in_front(const Shape& shape, const Path& path, double time, double first, double last,
                    double distance) {
    const Vec2 away = away_from(shape, position_at(path, time));
    const double gap = length(away);
    // All three are `gap` times too large, which saves a division.
    const double spare = gap * (gap - distance);
    const double speed = dot(away, velocity_at(path, time));
    const double bend = dot(away, path.acceleration);
    const auto clear_at = [&](double t) { return spare + t * (speed + t / 2 * bend) >= 0; };
    return gap > 0 && clear_at(first - time) && clear_at(last - time) &&
           (bend <= 0 || clear_at(std::clamp(-speed / bend, first - time, last - time)));
}

std::optional<double> search(const Shape& shape, const Path& path, double first, double last, double distance,
                             int halvings) {
    if (stays_in_front(shape, path, last, first, last, distance)) return std::nullopt;
    if (stays_in_front(shape, path, first, first, last, distance)) return std::nullopt;
    const double middle = (first + last) / 2;
    for (const double time : {middle, last}) {
        if (length_squared(away_from(shape, position_at(path, time))) < square(distance)) return time;
    }
    if (halvings == 0) return std::nullopt;
    if (const auto time = search(shape, path, first, middle, distance, halvings - 1)) return time;
    return search(shape, path, middle, last, distance, halvings - 1);
}

}  // namespace

double distance_to_chord(const Shape& shape, Vec2 start, Vec2 end) {
    const std::array corners = corners_of(shape);
    if (shape.from == shape.to) return length(away_from_segment(start, end, shape.from));
    if (chord_crosses(shape, start, end, corners)) return 0;
    double least = std::min(length_squared(away_from(shape, start)), length_squared(away_from(shape, end)));
    for (const Vec2 corner : corners) {
        least = std::min(least, length_squared(away_from_segment(start, end, corner)));
    }
    return std::sqrt(least);
}

std::optional<double> time_nearer_than(const Shape& shape, const Path& path, double span, double distance) {
    if (distance <= 0) return std::nullopt;
    return search(shape, path, 0, span, distance, 48);
}

double time_of_nearest(const Shape& shape, const Path& path, double span, double time) {
    const auto distance_at = [&](double t) { return length_squared(away_from(shape, position_at(path, t))); };
    for (int halvings = 1; halvings < 48; ++halvings) {
        const double stride = std::ldexp(span, -halvings);
        for (const double tried : {std::max(0.0, time - stride), std::min(span, time + stride)}) {
            if (distance_at(tried) < distance_at(time)) time = tried;
        }
    }
    return time;
}

}  // namespace carom
