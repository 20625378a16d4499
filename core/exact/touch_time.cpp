#include <carom/core/exact/touch_time.hpp>

namespace carom::exact {
namespace {

/// A straight path and a core, seen along one axis.
struct Slab {
    double position;
    double velocity;
    double low;
    double high;
};

struct FaceTouch {
    double time = infinity;
    bool square_on = false;  ///< The point comes down on the face itself, so no corner comes sooner.
};

/// The face that `across` runs into; `along` is the other axis.
FaceTouch time_to_face(const Slab& across, const Slab& along, const Reach& reach) {
    const double closing = std::abs(across.velocity);
    const double height = across.velocity < 0 ? across.position - across.high : across.low - across.position;
    if (!(closing > reach.noise && height >= 0)) return {};
    const double time = std::max(0.0, (height - reach.distance) / closing);
    const double landing = along.position + time * along.velocity;
    if (along.low <= landing && landing <= along.high) return {time, true};
    // Having grazed a corner within the skin, the point can still slide in over the face's end.
    const double short_by = landing < along.low ? along.low - landing : along.high - landing;
    if (!(short_by * along.velocity > 0)) return {};
    const double entry = time + short_by / along.velocity;
    return {entry * closing <= height ? entry : infinity};
}

/// Deep inside the reach the normal swings round as the point moves, so the tangent can't tell when a parting
/// point turns back. This moves on by a sixteenth of the distance, or less: to the turn, or to where the
/// point parts slowest, so that a brief turn isn't stepped over.
double advance_inside(const Path& path, const Collider& shape, double time, double distance, double noise,
                      double patience) {
    const auto normal_at = [&](double t) {
        return normal_of(offset_from(shape, position_at(path, t)), velocity_at(path, t), path.acceleration);
    };
    const auto parting_at = [&](double t) { return dot(normal_at(t), velocity_at(path, t)); };
    const double speed = length(velocity_at(path, time));
    const double force = length(path.acceleration);
    const double longest = time_to_close(distance / 16, -speed, -force);
    // The pull along the normal falls no faster than the normal turns, so nothing happens before this.
    const double safe =
        time_to_close(std::max(0.0, parting_at(time)) + noise, dot(normal_at(time), path.acceleration),
                      -force * (speed + force * longest) / distance);
    double end = time + std::min(longest, std::max(patience / 16, safe));
    const auto slows = [&, moment = 1e-6 * (end - time)](double t) {
        return parting_at(t + moment) < parting_at(t) - noise;
    };
    const auto too_far = [&, slowing = slows(time)](double t) {
        return parting_at(t) < -2 * noise || (slowing && !slows(t));
    };
    if (!too_far(end)) return end;
    for (double middle = (time + end) / 2; time < middle && middle < end; middle = (time + end) / 2) {
        (too_far(middle) ? end : time) = middle;
    }
    return end;
}

}  // namespace

double time_to_shape(Vec2 position, Vec2 velocity, const Collider& shape, const Reach& reach) {
    const Vec2 p = turned_into(shape, position - shape.origin);
    const Vec2 v = turned_into(shape, velocity);
    const Box& core = shape.core;
    // The distance to a convex shape falls and then rises along a line, so one look settles two cases.
    const Vec2 offset = p - closest_point(core, p);
    if (dot(offset, v) >= 0) return infinity;
    if (length_squared(offset) <= square(reach.distance)) {
        return -dot(offset, v) > reach.noise * length(offset) ? 0 : infinity;
    }
    const Slab x{p.x, v.x, core.min.x, core.max.x};
    const Slab y{p.y, v.y, core.min.y, core.max.y};
    const FaceTouch side = time_to_face(x, y, reach);
    if (side.square_on) return side.time;
    const FaceTouch top = time_to_face(y, x, reach);
    if (top.square_on) return top.time;
    double time = std::min(side.time, top.time);
    for (const Vec2 corner :
         {core.min, core.max, Vec2{core.min.x, core.max.y}, Vec2{core.max.x, core.min.y}}) {
        time = std::min(time, time_to_point(p - corner, v, reach));
    }
    return time;
}

// Conservative advancement (Mirtich 1996): a convex shape lies behind the tangent at its closest point, so
// nothing happens before the parabola crosses that line. This meets a face in one round and a corner as fast
// as Newton's method, and unlike the quartic's formula it has no leading term that can vanish.
double time_to_shape(const Path& path, const Collider& shape, const Reach& reach, double horizon,
                     double patience, double wanted_by) {
    constexpr int most_rounds = 64;
    constexpr double deep = 1e-6;
    double time = 0;
    // The search aims a skin deep, so that a graze misses. This is when it passed the surface on its way.
    double surface_time = 0;
    for (int round = 0; round < most_rounds; ++round) {
        const Vec2 velocity = velocity_at(path, time);
        const Vec2 offset = offset_from(shape, position_at(path, time));
        const double distance = length(offset);
        const Vec2 normal = normal_of(offset, velocity, path.acceleration);
        const double parting = dot(normal, velocity);
        const double pull = dot(normal, path.acceleration);
        const double speeds = rough_length(path.velocity) + time * rough_length(path.acceleration);
        const double skin_here = reach.skin + skin_depth(0, time * speeds);
        const double gap = distance - reach.distance + skin_here;
        const double noise = reach.noise + noise_speed(speeds, 0);
        const double left = horizon - time;
        if (gap > skin_here / 2) {
            surface_time = time + time_to_close(std::max(0.0, gap - skin_here), parting, pull);
            time += time_to_close(gap, parting, pull);
        } else if (parting < -noise) {
            return surface_time;
        } else if (gap < -deep * reach.distance && parting + pull * patience >= -noise) {
            // Along a face the normal stays as it is, however near the core the point slides.
            const double least = (shape.core.min == shape.core.max ? 1e-9 : 1.0 / 16) * reach.distance;
            surface_time = time =
                advance_inside(path, shape, time, std::max(distance, least), noise, patience);
        } else if (-(parting + pull * left) <=
                   noise + noise_speed(left * rough_length(path.acceleration), 0)) {
            return infinity;
        } else {
            if (parting < -pull * patience) return surface_time;
            surface_time = time += parting / -pull;
        }
        if (!(time <= horizon) || std::min(time, surface_time) > wanted_by) return infinity;
    }
    return time;
}

}  // namespace carom::exact
