#include <carom/props/observers/solid.hpp>

#include <array>

namespace carom {
namespace {

bool chord_crosses(const Solid& solid, Vec2 start, Vec2 end, const std::array<Vec2, 4>& corners) {
    double left = -infinity;
    double right = infinity;
    for (const Vec2 corner : corners) {
        left = std::max(left, cross(end - start, corner - start));
        right = std::min(right, cross(end - start, corner - start));
    }
    if (left < 0 || right > 0 || !meet(box_around(start, end), box_around(solid.from, solid.to))) {
        return false;
    }
    const Vec2 along = solid.to - solid.from;
    return solid.rectangle || cross(along, start - solid.from) * cross(along, end - solid.from) < 0;
}

/// A convex solid lies behind the tangent at its nearest point to `path` at `time`. This is whether the path
/// stays `distance` in front of that line from `first` to `last`.
bool stays_in_front(const Solid& solid, const Path& path, double time, double first, double last,
                    double distance) {
    const Vec2 away = away_from(solid, position_at(path, time));
    const double gap = length(away);
    // All three are `gap` times too large, which saves a division.
    const double spare = gap * (gap - distance);
    const double speed = dot(away, velocity_at(path, time));
    const double bend = dot(away, path.acceleration);
    const auto clear_at = [&](double t) { return spare + t * (speed + t / 2 * bend) >= 0; };
    return gap > 0 && clear_at(first - time) && clear_at(last - time) &&
           (bend <= 0 || clear_at(std::clamp(-speed / bend, first - time, last - time)));
}

std::optional<double> search(const Solid& solid, const Path& path, double first, double last, double distance,
                             int halvings) {
    if (stays_in_front(solid, path, last, first, last, distance)) return std::nullopt;
    if (stays_in_front(solid, path, first, first, last, distance)) return std::nullopt;
    const double middle = (first + last) / 2;
    for (const double time : {middle, last}) {
        if (length_squared(away_from(solid, position_at(path, time))) < square(distance)) return time;
    }
    if (halvings == 0) return std::nullopt;
    if (const auto time = search(solid, path, first, middle, distance, halvings - 1)) return time;
    return search(solid, path, middle, last, distance, halvings - 1);
}

}  // namespace

double distance_to_chord(const Solid& solid, Vec2 start, Vec2 end) {
    const Vec2 third = solid.rectangle ? Vec2{solid.from.x, solid.to.y} : solid.from;
    const Vec2 fourth = solid.rectangle ? Vec2{solid.to.x, solid.from.y} : solid.to;
    const std::array corners{solid.from, solid.to, third, fourth};
    if (solid.from == solid.to) return length(away_from_segment(start, end, solid.from));
    if (chord_crosses(solid, start, end, corners)) return 0;
    double least = std::min(length_squared(away_from(solid, start)), length_squared(away_from(solid, end)));
    for (const Vec2 corner : corners) {
        least = std::min(least, length_squared(away_from_segment(start, end, corner)));
    }
    return std::sqrt(least);
}

std::optional<double> time_nearer_than(const Solid& solid, const Path& path, double span, double distance) {
    if (distance <= 0) return std::nullopt;
    return search(solid, path, 0, span, distance, 48);
}

double time_of_nearest(const Solid& solid, const Path& path, double span, double time) {
    const auto distance_at = [&](double t) { return length_squared(away_from(solid, position_at(path, t))); };
    for (int halvings = 1; halvings < 48; ++halvings) {
        const double stride = std::ldexp(span, -halvings);
        for (const double tried : {std::max(0.0, time - stride), std::min(span, time + stride)}) {
            if (distance_at(tried) < distance_at(time)) time = tried;
        }
    }
    return time;
}

}  // namespace carom
