#include <carom/props/logs/velocity_guesser.hpp>

#include <carom/props/checks/frame_allowances.hpp>
#include <carom/props/geometry/distance.hpp>

#include <utility>

namespace carom {

VelocityGuesser::VelocityGuesser(const Scene& scene, const Tolerance& tolerance, Watcher& next)
    : scene_(scene),
      tolerance_(tolerance),
      next_(next),
      latest_(scene.balls.size(), {{.sunk = true}}),
      sprung_(latest_.size()),
      states_(latest_.size()),
      speeds_(latest_.size()),
      errors_(latest_.size()),
      depths_(latest_.size()),
      guesses_(latest_.size()) {
    for (const Spring& spring : scene.springs) sprung_[spring.a] = sprung_[spring.b] = true;
    neighbours_.reset(scene, 5 * smallest_radius(scene));
}

void VelocityGuesser::frame(const Frame& frame, std::span<const Index> without_velocity) {
    Waiting waiting;
    if (passed_ > 1) {
        waiting = std::move(frames_.front());
        frames_.pop_front();
        --passed_;
    }
    waiting = {frame.time, frame.span, *frame.blur, std::move(waiting.balls)};
    waiting.balls.resize(latest_.size());
    for (Index ball = 0; ball < latest_.size(); ++ball) {
        const BallState& now = frame.balls[ball];
        const Sighting was = std::exchange(latest_[ball], {now});
        Sighting& seen = waiting.balls[ball] = {.state = now, .shot = was.shot};
        const Vec2 way = now.position - was.state.position;
        if (frame.span == 0 || now.sunk || was.state.sunk || !is_finite(way)) continue;
        seen.pace = way / frame.span;
        seen.error =
            (allow::rounding(frame.blur->position + tolerance_.precision / 4 * rough_length(now.position)) +
             frame.blur->span * rough_length(*seen.pace)) /
            frame.span;
    }
    for (const Index ball : without_velocity) waiting.balls[ball].guessed = true;
    frames_.push_back(std::move(waiting));
    if (frames_.size() - passed_ > 2) pass_on_next();
}

void VelocityGuesser::shot(double time, Index ball, const BallState& state) {
    latest_[ball] = {.state = state, .shot = true};
    if (passed_ == frames_.size()) return next_.shot(time, ball, state);
    frames_.back().shots.push_back({time, ball, state});
}

void VelocityGuesser::flush() {
    while (passed_ < frames_.size()) pass_on_next();
}

const VelocityGuesser::Waiting* VelocityGuesser::frame_at(int ahead) const {
    return passed_ + ahead < frames_.size() ? &frames_[passed_ + ahead] : nullptr;
}

void VelocityGuesser::pass_on_next() {
    std::ranges::fill(speeds_, 0);
    shortest_ = infinity;
    longest_ = 0;
    for (const Waiting& waiting : frames_) {
        if (waiting.span > 0) shortest_ = std::min(shortest_, waiting.span);
        longest_ = std::max(longest_, waiting.span);
        for (Index ball = 0; ball < speeds_.size(); ++ball) {
            const Sighting& seen = waiting.balls[ball];
            speeds_[ball] = std::max({speeds_[ball], rough_length(seen.pace.value_or(Vec2{})) + seen.error,
                                      rough_length(seen.state.velocity)});
        }
        for (const Shot& shot : waiting.shots) {
            speeds_[shot.ball] = std::max(speeds_[shot.ball], rough_length(shot.state.velocity));
        }
    }
    top_speed_ = *std::ranges::max_element(speeds_);
    for (Index ball = 0; ball < states_.size(); ++ball) {
        const BallState& seen = last_seen(ball);
        const Box range = grown({seen.position, seen.position}, range_of(ball));
        seen.sunk || !is_finite(size(range)) ? neighbours_.remove(ball)
                                             : neighbours_.fit(ball, range, scene_.balls[ball].radius);
    }
    Waiting& now = frames_[passed_];
    for (Index ball = 0; ball < states_.size(); ++ball) {
        const Sighting& seen = now.balls[ball];
        const auto [velocity, error] = seen.guessed ? guess(ball) : Guess{seen.state.velocity};
        states_[ball] = seen.state;
        states_[ball].velocity = velocity;
        // A shot gives the engine's own velocity, which is half a step's forces off the one that positions
        // show.
        const double before = seen.shot ? length(pull_on(ball, velocity)) * now.span : errors_[ball];
        guesses_[ball] = before + (errors_[ball] = error);
    }
    now.blur.guesses = guesses_;
    next_.frame({now.time, now.span, states_, &now.blur});
    for (const auto& [time, ball, state] : now.shots) next_.shot(time, ball, state);
    ++passed_;
}

Vec2 VelocityGuesser::pull_on(Index ball, Vec2 velocity) const {
    const Physics& physics = scene_.physics;
    const Vec2 friction =
        is_zero(velocity) || physics.deceleration == 0 ? Vec2{} : physics.deceleration * direction(velocity);
    return physics.gravity + scene_.balls[ball].acceleration - physics.drag * velocity - friction;
}

std::optional<VelocityGuesser::Guess> VelocityGuesser::from_pace(Index ball, int ahead, bool at_end) const {
    const Waiting* frame = frame_at(ahead);
    if (frame == nullptr || !frame->balls[ball].pace || (!at_end && frame->balls[ball].shot)) {
        return std::nullopt;
    }
    const Sighting& seen = frame->balls[ball];
    const Physics& physics = scene_.physics;
    const Vec2 pull = pull_on(ball, *seen.pace);
    // Each integrator's pace is off the middle velocity by a steady share of a step, which cancels if steps
    // are even.
    double error = seen.error + rough_length(pull) * (longest_ - shortest_ + frame->blur.span +
                                                      physics.drag * square(longest_));
    const double halting = physics.stop_speed + allow::either_side(physics.deceleration * longest_);
    if (length_squared(*seen.pace) < square(2 * halting)) error += halting;
    if (physics.deceleration > 0 && !is_zero(pull_on(ball, {}))) error += physics.deceleration * longest_;
    return Guess{*seen.pace + (at_end ? 0.5 : -0.5) * frame->span * pull, error};
}

std::optional<double> VelocityGuesser::flies_on(Index ball, int ahead) const {
    const auto before = from_pace(ball, ahead, true);
    const auto after = before ? from_pace(ball, ahead + 1, false) : std::nullopt;
    if (!before || !after) return std::nullopt;
    const double mismatch = length(after->velocity - before->velocity);
    if (mismatch > before->error + after->error) return std::nullopt;
    return allow::hidden_bounce(mismatch, std::max(before->error, after->error));
}

const BallState& VelocityGuesser::last_seen(Index ball) const {
    const BallState& now = frames_[passed_].balls[ball].state;
    return now.sunk ? frames_.front().balls[ball].state : now;
}

double VelocityGuesser::range_of(Index ball) const {
    const double radius = scene_.balls[ball].radius;
    return radius + allow::gap(tolerance_, radius, last_seen(ball).position) +
           allow::frames_ahead * longest_ * speeds_[ball];
}

VelocityGuesser::Company VelocityGuesser::company_of(Index ball) const {
    const Ball& own = scene_.balls[ball];
    const Vec2 position = last_seen(ball).position;
    Company company;
    for (const Index wall : neighbours_.fixtures_near(ball)) {
        if (wall >= wall_count(scene_)) break;
        const double distance = distance_to_wall(scene_, wall, position);
        company.depth += std::max(0.0, own.radius - distance);
        company.in_range |= distance < range_of(ball);
    }
    for (const Index other : neighbours_.balls_near(ball)) {
        const Ball& theirs = scene_.balls[other];
        const double distance = length(last_seen(other).position - position);
        company.in_range |= distance < range_of(ball) + range_of(other);
        if (frames_[passed_].balls[other].state.sunk) continue;
        const double gap = distance - own.radius - theirs.radius;
        company.depth += std::max(0.0, -gap);
        company.parted = std::min(company.parted, (gap - allow::gap(tolerance_, own.radius, position)) /
                                                      (1 + own.mass / theirs.mass));
    }
    return company;
}

VelocityGuesser::Guess VelocityGuesser::guess(Index ball) {
    ++guessed;
    const auto before = from_pace(ball, 0, true);
    const auto after = from_pace(ball, 1, false);
    if (!sprung_[ball]) {
        const auto flying = flies_on(ball, 0);
        const Company company = flying && depths_[ball] == 0 ? Company{} : company_of(ball);
        const double depth = std::max(std::exchange(depths_[ball], company.depth), company.depth);
        const double push = allow::soft_push(depth, shortest_);
        if (flying && before) return {before->velocity, *flying + push};
        // A bounce at the very end of a frame barely shows in its pace, and both balls must be on one side of
        // it.
        if (const auto error = flies_on(ball, -1);
            error && before && company.parted >= allow::either_side(*error) * longest_) {
            return {before->velocity, *error};
        }
        if (const auto error = flies_on(ball, 1); error && after) return {after->velocity, *error + push};
        if (const auto only = before ? before : after; only && !company.in_range) return *only;
    }
    ++unknown;
    // Between the two, so that a ball which is about to move isn't taken to be at rest.
    const Vec2 pace = (before.value_or(Guess{}).velocity + after.value_or(Guess{}).velocity) / 2;
    return {pace, allow::unseen_speed * (top_speed_ + length(pull_on(ball, pace)) * longest_)};
}

}  // namespace carom
