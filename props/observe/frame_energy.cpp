#include <carom/props/observe/frame_energy.hpp>

#include <carom/props/checks/energy.hpp>
#include <carom/props/observe/frame_normal.hpp>

#include <utility>

namespace carom {
namespace {

double spring_energy(const Scene& scene, std::span<const BallState> balls) {
    double energy = 0;
    for (const Spring& spring : scene.springs) {
        if (balls[spring.a].sunk || balls[spring.b].sunk) continue;
        energy += spring.stiffness / 2 *
                  square(length(balls[spring.a].position - balls[spring.b].position) - spring.length);
    }
    return energy;
}

/// Whether several contacts can have moved the ball, or one too slightly to show.
bool may_be_squeezed(const FrameScene& frame, Index ball) {
    const Met met = frame.moves[ball].met;
    return met == Met::nothing ? meets_anything(frame, ball) : met != Met::one;
}

}  // namespace

void FrameEnergy::note_contacts(const FrameScene& frame, const Group& group, double lost) {
    if (!frame.flight.has_forces()) return;
    double force = 0;
    double margin = 0;
    for (const Index member : group.members) {
        const Ball& ball = frame.scene->balls[member];
        force += ball.mass * frame.moves[member].kick / frame.dt;
        margin += frame.margin(ball.radius, frame.moves[member].end) + group.stir.old_overlap;
    }
    lift_ += force * margin;
    // What a push made of an overlap has been judged with the impact.
    if (group.push_speed > 0) tab_.gained += std::min(0.0, lost);
    // A bounce errs by its work either way. One that loses energy may get twice that back, for good.
    const double work = force * group.stir.travel;
    const double repaid = std::clamp(lost, 0.0, 2 * work);
    tab_.burnt += std::max(0.0, lost) - repaid;
    tab_.squares += square(work - repaid / 2);
}

void FrameEnergy::watch(const FrameScene& frame, std::span<const BallState> before,
                        std::span<const BallState> after) {
    const Scene& scene = *frame.scene;
    Index liveliest = 0;
    double work = 0, blur = 0, rounding = 0, most = -1;
    bool sank = false;
    tab_.gained += spring_energy(scene, after) - spring_energy(scene, before);
    for (Index index = 0; index < after.size(); ++index) {
        sank = sank || after[index].sunk != before[index].sunk;
        if (after[index].sunk) continue;
        const Move& move = frame.moves[index];
        const Ball& ball = scene.balls[index];
        const double energy = ball.mass / 2 * length_squared(move.end_velocity);
        const double quickening = energy - ball.mass / 2 * length_squared(move.velocity);
        const Vec2 way = move.end - move.start;
        tab_.gained += quickening - ball.mass * dot(scene.physics.gravity + ball.acceleration, way);
        const double speed = move.top_speed() + move.kick;
        work += ball.mass * move.kick * speed;
        // Verlet's allowances are too wide for a jam to be told from a crowd.
        const bool jammed = move.met == Met::jam || (frame.tolerance.verlet && move.met == Met::crowd);
        const double pushed = frame.tolerance.verlet && move.met == Met::nothing
                                  ? quickening - ball.mass * dot(move.pull, way)
                                  : ball.mass * allow::squeeze(move.pull, way, move.velocity,
                                                               move.end_velocity, jammed, frame.dt);
        if (pushed > 0 && may_be_squeezed(frame, index)) tab_.gained -= pushed;
        blur += allow::energy_error(ball.mass, frame.flight.speed_blur(index), speed) +
                ball.mass * move.kick / frame.dt * frame.grain;
        rounding += allow::energy_error(ball.mass, frame.flight.rounding_speed(move), speed);
        if (energy > most) liveliest = index;
        most = std::max(most, energy);
    }
    // Verlet rounds a steady force the same way in every frame.
    if (frame.tolerance.verlet) tab_.gained -= rounding;
    tab_.squares += square(rounding) +
                    square(work * std::min(1.0, std::abs(std::exchange(dt_, frame.dt) / frame.dt - 1)));
    if (sank || tab_.gained + tab_.burnt <= 0) tab_ = {.since = frame.verdict->time(), .blur = blur};
    if (sank) return;
    tab_.work = std::max(tab_.work, work);
    tab_.lift = std::max(tab_.lift, std::exchange(lift_, 0));
    check_budget(*frame.verdict,
                 {liveliest, tab_.since, tab_.gained, tab_.burnt,
                  allow::energy_wobble(tab_.work, tab_.squares, tab_.lift) + tab_.blur + blur});
}

}  // namespace carom
