#include <carom/cli/web/film/camera.hpp>

namespace carom::web {
namespace {

/// In radii. A crowd is drawn small, so it can do with less.
double blur_for(const Scene& scene) { return scene.balls.size() > 200 ? 0.02 : 0.002; }

/// The frames of a shrunk scene are kept nearly as they were, since its bug may lie in the sixth digit.
constexpr std::size_t most_balls_kept_fine = 4;
constexpr double fine_blur = 1e-7;
constexpr int fine_digits = 7;

/// Beyond this, sums and squares of a ball's numbers could overflow.
constexpr double largest_drawn = 1e100;
constexpr double most_samples_a_leg = 4096;

}  // namespace

Camera::Camera(const Scene& scene, const Declaration& engine, double focus, std::size_t size,
               std::optional<double> start)
    : scene_(scene), focus_(focus), size_(size), blur_(blur_for(scene)), latest_(scene.balls.size()) {
    film_.step = step_of(scene, engine);
    film_.from = film_.to = film_.scene_end = start.value_or(0);
    film_.grain = largest_drawn;
    film_.tracks.resize(scene.balls.size());
    const bool fine = !engine.exact && !start && scene.balls.size() <= most_balls_kept_fine;
    const double blur = fine ? fine_blur : blur_;
    if (fine) film_.digits = fine_digits;
    for (Index i = 0; i < ball_count(scene); ++i) {
        const Ball& ball = scene.balls[i];
        film_.grain = std::min(film_.grain, blur * ball.radius / 2);
        tracers_.emplace_back(ball.radius, blur);
        add(i, 0, {ball.position, ball.velocity, start.has_value()});
    }
}

void Camera::legs(double time, const Motion& motion) {
    if (!full_) {
        for (const Leg& leg : motion.legs) add_leg(leg, motion);
        for (const Impact& impact : motion.impacts) {
            add_impact(motion.base.time_at(motion.legs[impact.first_leg].from));
        }
    }
    reach(time);
}

void Camera::frame(const Frame& frame) {
    const auto& [time, span, balls, blur] = frame;
    if (!full_) {
        film_.framewise = true;
        if (span > 0 && jolted(balls, span)) add_impact(time);
        for (Index i = 0; i < balls.size(); ++i) add(i, time, balls[i]);
    }
    reach(time);
}

void Camera::shot(double time, Index ball, const BallState& state) {
    if (!full_) {
        const BallState before = latest_[ball];
        add(ball, time, before);
        if (length(state.position - before.position) > scene_.balls[ball].radius * blur_) {
            end_stretch(film_.tracks[ball], Fate::moved);
        }
        add(ball, time, state);
        add_impact(time);
    }
    reach(time);
}

Film Camera::develop() && {
    crop(film_, focus_, size_);
    return std::move(film_);
}

void Camera::add(Index ball, double time, const BallState& state) {
    latest_[ball] = state;
    Track& track = film_.tracks[ball];
    if (state.sunk) {
        end_stretch(track, Fate::sunk);
    } else if (rough_length(state.position) + rough_length(state.velocity) < largest_drawn) {
        if (tracers_[ball].add(track, {time, state.position, state.velocity})) ++added_;
    } else {
        end_stretch(track, Fate::lost);
    }
}

void Camera::add_leg(const Leg& leg, const Motion& motion) {
    const TimeBase& base = motion.base;
    const double first = std::max(leg.from, motion.from);
    const double last = std::clamp(leg.to, first, std::max(first, motion.to));
    const double start = base.time_at(first);
    const double span = base.time_at(last) - start;
    // A chord of dt seconds misses a curve by its second derivative times dt² / 8.
    const double bend =
        (length(leg.acceleration) + base.drag * length(leg.velocity)) / scene_.balls[leg.ball].radius;
    const double needed = span * std::sqrt(std::max(bend, square(base.drag)) / (8 * blur_));
    const int pieces = is_still(leg) || !(needed > 1) ? 1 : int(std::min(needed + 1, most_samples_a_leg));
    add(leg.ball, start, state_at(leg, base, first));
    for (int i = 1; i < pieces; ++i) {
        const double time = start + span * i / pieces;
        add(leg.ball, time, state_at(leg, base, base.s_at(time)));
    }
    add(leg.ball, base.time_at(last), state_at(leg, base, last));
}

void Camera::add_impact(double time) {
    if (!film_.impacts.empty() && time <= film_.impacts.back()) return;
    film_.impacts.push_back(time);
    ++added_;
}

/// Frames don't name their impacts, so take for one any change of velocity that the forces can't have made.
bool Camera::jolted(std::span<const BallState> balls, double dt) const {
    const Physics& physics = scene_.physics;
    std::vector<double> pulls(scene_.springs.empty() ? 0 : balls.size());
    for (const Spring& spring : scene_.springs) {
        const BallState& a = balls[spring.a];
        const BallState& b = balls[spring.b];
        const double rate = length(a.velocity - b.velocity);
        const double stretch = std::abs(length(a.position - b.position) - spring.length) + rate * dt;
        for (const Index end : {spring.a, spring.b}) {
            pulls[end] += (spring.stiffness * stretch + spring.damping * rate) / scene_.balls[end].mass;
        }
    }
    for (Index i = 0; i < balls.size(); ++i) {
        if (balls[i].sunk != latest_[i].sunk) return true;
        if (balls[i].sunk) continue;
        const double speed = length(latest_[i].velocity);
        const double force = length(physics.gravity + scene_.balls[i].acceleration) + physics.drag * speed +
                             physics.deceleration + (pulls.empty() ? 0 : pulls[i]);
        const double stop = is_zero(balls[i].velocity) ? physics.stop_speed : 0;
        if (length(balls[i].velocity - latest_[i].velocity) > 2 * force * dt + stop + blur_ * speed) {
            return true;
        }
    }
    return false;
}

void Camera::reach(double time) {
    if (!std::isfinite(time)) return;
    film_.scene_end = std::max(film_.scene_end, time);
    if (full_) return;
    film_.to = film_.scene_end;
    if (added_ <= size_) return;
    added_ = 0;
    crop(film_, focus_, size_);
    full_ = film_.to < film_.scene_end;
}

}  // namespace carom::web
