#include <carom/props/reruns/rerun.hpp>

#include <carom/core/math/random.hpp>

namespace carom {
namespace {

constexpr double seconds_of_a_velocity = 0.25;
constexpr double most_opening_frames = 240;
constexpr double most_snapshots = 48;
constexpr int disturbances = 16;
/// How many times larger than chaos a difference must be.
constexpr double clear_factor = 16;

/// Such balls part in whichever direction the engine likes.
bool share_a_centre(std::vector<Ball> balls) {
    const auto place = [](const Ball& ball) { return std::pair(ball.position.x, ball.position.y); };
    std::ranges::sort(balls, [&](const Ball& a, const Ball& b) { return place(a) < place(b); });
    return std::ranges::adjacent_find(
               balls, [&](const Ball& a, const Ball& b) { return place(a) == place(b); }) != balls.end();
}

}  // namespace

Difference difference_between(std::span<const BallState> a, std::span<const BallState> b) {
    Difference largest;
    for (Index ball = 0; ball < a.size(); ++ball) {
        Difference own{ball, 0, a[ball].sunk == b[ball].sunk ? 0 : infinity};
        if (!a[ball].sunk && !b[ball].sunk) {
            own.distance = length(a[ball].position - b[ball].position);
            own.speed = length(a[ball].velocity - b[ball].velocity);
        }
        own.size = own.distance + seconds_of_a_velocity * own.speed;
        if (own.size > largest.size) largest = own;
    }
    return largest;
}

void keep_other_run(Verdict& verdict, const Rerun& rerun, const Scene& scene, const Variation& variation) {
    Finding* finding = verdict.latest();
    if (!rerun.is_recorded || finding == nullptr) return;
    const double dt = rerun.playthrough().dt;
    const double frames = std::ceil(finding->time / dt - 1e-6);
    const int snapshots = int(std::min(frames, most_snapshots));
    std::vector<Snapshot> course;
    // A variation tells only how a run ends, so it is played to one end after another.
    for (int i = 1; i <= snapshots; ++i) {
        Scene part = scene;
        part.duration = std::min(finding->time, std::round(frames * i / snapshots) * dt);
        if (EndState end = variation.play(part)) course.push_back({part.duration, std::move(*end)});
    }
    finding->other_run = std::move(course);
}

std::string in_words(const Difference& difference) {
    if (difference.distance == infinity) return "has sunk in only one of the two runs";
    const std::string place =
        difference.distance > 0 ? fmt::format("is {:.3g} away", difference.distance) : "is in the same place";
    return difference.speed == 0
               ? place + ", with the same velocity"
               : fmt::format("{}, and its velocity differs by {:.3g}", place, difference.speed);
}

double rounding_in(const Scene& scene, const Declaration& engine) {
    double magnitude = 0;
    for (const Ball& ball : scene.balls) {
        magnitude = std::max(magnitude, rough_length(ball.position) + ball.radius +
                                            seconds_of_a_velocity * rough_length(ball.velocity));
    }
    // It adds up over the frames of an opening.
    return 16 * engine.tolerance.precision * magnitude;
}

double slop_in(const Scene& scene, const Declaration& engine) {
    return allow::gap(engine.tolerance, smallest_radius(scene), {}) +
           allow::skin(engine.tolerance, smallest_radius(scene));
}

Scene with_balls_reversed(Scene scene) {
    std::ranges::reverse(scene.balls);
    for (Spring& spring : scene.springs) {
        spring.a = ball_count(scene) - 1 - spring.a;
        spring.b = ball_count(scene) - 1 - spring.b;
    }
    for (Shot& shot : scene.shots) shot.ball = ball_count(scene) - 1 - shot.ball;
    return scene;
}

std::optional<Scene> opening_of(const Scene& scene, double first_crowd, double dt) {
    if (share_a_centre(scene.balls)) return std::nullopt;
    Scene opening = scene;
    opening.expect.reset();
    opening.home.reset();
    opening.shots.clear();
    double end = std::min({scene.duration, first_crowd - 3 * dt, most_opening_frames * dt});
    for (const Shot& shot : scene.shots) {
        const auto is_still = [](const Ball& ball) { return is_zero(ball.velocity); };
        const bool at_rest = !has_forces(scene) && std::ranges::all_of(opening.balls, is_still);
        if (shot.time ? *shot.time > 0 : !at_rest) {
            end = std::min(end, shot.time.value_or(infinity));
            break;
        }
        opening.balls[shot.ball].velocity = shot.velocity;
    }
    opening.duration = std::floor(end / dt) * dt;
    return opening.duration > 0 ? std::optional(opening) : std::nullopt;
}

std::optional<Difference> lasting_difference(Rerun& rerun, const Scene& scene, const Variation& variation) {
    const EndState& plain = rerun.end_of_opening(scene);
    const auto varied = variation.play(scene);
    if (!plain || !varied) return std::nullopt;
    const Difference difference = difference_between(*plain, *varied);
    const double least = variation.slack + clear_factor * variation.disturbance;
    if (difference.size <= least) return Difference{difference.ball, 0};

    Random random(scene.balls.size());
    for (int i = 0; i < disturbances; ++i) {
        Scene disturbed = scene;
        // A ball that was pushed out of a wall touches it exactly. That tie is the same from any start, and
        // only another radius decides it afresh.
        const double leeway = std::min(variation.disturbance / smallest_radius(scene), 1e-3);
        const double shrinkage = rerun.playthrough().declaration().table ? 0 : random.uniform(0, leeway);
        // And a flight that comes down on the very end of a step needs another force.
        disturbed.physics.gravity = (1 - shrinkage) * disturbed.physics.gravity;
        for (Ball& ball : disturbed.balls) {
            ball.radius *= 1 - shrinkage;
            ball.acceleration = (1 - shrinkage) * ball.acceleration;
            ball.position += variation.disturbance * random.unit_vector();
            if (!is_zero(ball.velocity)) ball.velocity += variation.disturbance * random.unit_vector();
        }
        const auto again = rerun.end_of(disturbed);
        const auto varied_again = variation.play(disturbed);
        if (!again || !varied_again) return std::nullopt;
        const double chaos = std::max(difference_between(*plain, *again).size,
                                      difference_between(*varied, *varied_again).size);
        if (!(clear_factor * chaos < difference.size) ||
            difference_between(*again, *varied_again).size <= least) {
            return std::nullopt;
        }
    }
    return difference;
}

}  // namespace carom
