// Mutants whose mistake needs a corner, a long fall or a count.
#include <carom/props/engines/spoilt_solver.hpp>

namespace carom {
namespace {

struct DeadCorners {
    static constexpr auto name = "dead-corners";
    static constexpr auto mistake = "Stops a ball that meets two walls in one step";
    static constexpr Properties caught_by{Property::impact, Property::energy};

    static void spoil(const BallStep& step, BallState& ball) {
        if (step.hit_a_corner()) ball.velocity = {};
    }
};

struct AveragedCorners {
    static constexpr auto name = "averaged-corners";
    static constexpr auto mistake = "Bounces off two walls at once along the mean of their normals";
    static constexpr Properties caught_by{Property::impact};

    static void spoil(const BallStep& step, BallState& ball) {
        if (!step.hit_a_corner()) return;
        const auto normals = step.wall_normals();
        if (std::abs(dot(normals[0], normals[1])) < 1e-6) {
            ball.velocity = reflect(step.before.velocity, direction(normals[0] + normals[1]),
                                    step.scene.physics.wall_restitution);
        }
    }
};

struct LaggingSprings {
    static constexpr auto name = "lagging-springs";
    static constexpr auto mistake =
        "Lets a spring pull from where its ends were an eighth of a step ago, so it slowly grows";
    static constexpr Properties caught_by{Property::energy};

    static void spoil(const BallStep& step, BallState& ball) {
        if (!step.scene.springs.empty() && is_zero(step.fall()) && step.wall_normals().empty() &&
            step.balls_touched() == 0) {
            ball.position -= step.scene.physics.step / 8 * (ball.velocity - step.before.velocity);
        }
    }
};

struct NeverRests {
    static constexpr auto name = "never-rests";
    static constexpr auto mistake =
        "Gives back five steps of gravity at each bounce, so a ball hops for ever";
    static constexpr Properties caught_by{Property::settling, Property::energy};

    static void spoil(const BallStep& step, BallState& ball) {
        for (const Vec2 normal : step.wall_normals()) {
            if (dot(step.before.velocity, normal) < 0) {
                ball.velocity += 5 * std::max(0.0, -dot(step.fall(), normal)) * normal;
            }
        }
    }
};

struct SleepsInMidAir {
    static constexpr auto name = "sleeps-in-mid-air";
    static constexpr auto mistake = "Puts a ball to sleep at the top of its flight";
    static constexpr Properties caught_by{Property::free_flight};

    static void spoil(const BallStep& step, BallState& ball) {
        if (length(step.before.velocity) < length(step.fall()) && step.number > 0) {
            ball = {step.before.position, {}};
        }
    }
};

struct ShortClock {
    static constexpr auto name = "short-clock";
    static constexpr auto mistake =
        "Counts steps in 16 bits, and skips every other step once the count has wrapped";
    static constexpr Properties caught_by{Property::free_flight};

    static void spoil(const BallStep& step, BallState& ball) {
        if (step.number >= 0x10000 && step.number % 2 == 0) ball = step.before;
    }
};

struct ClampsStep {
    static constexpr auto name = "clamps-step";
    static constexpr auto mistake = "Moves a ball for at most 1/60 s, however long the step";
    static constexpr Properties caught_by{Property::free_flight};

    static void spoil(const BallStep& step, BallState& ball) {
        const double lost = step.scene.physics.step - 1.0 / 60;
        if (lost > 0 && !step.bounced()) ball.position -= lost * ball.velocity;
    }
};

struct FixedCapacity {
    static constexpr auto name = "fixed-capacity";
    static constexpr auto mistake = "Has room for 64 balls, and leaves the rest where they are";
    static constexpr Properties caught_by{Property::sticking, Property::momentum};

    static void spoil(const BallStep& step, BallState& ball) {
        if (step.ball >= 64) ball = step.before;
    }
};

}  // namespace

std::span<const Mutant> spoilt_mutants() {
    static constexpr std::array mutants{spoilt<DeadCorners>, spoilt<AveragedCorners>, spoilt<LaggingSprings>,
                                        spoilt<NeverRests>,  spoilt<SleepsInMidAir>,  spoilt<ShortClock>,
                                        spoilt<ClampsStep>,  spoilt<FixedCapacity>};
    return mutants;
}

}  // namespace carom
