// Mutants that err only where an allowance applies, and by more than it lets off.
#include <carom/props/engines/spoilt_solver.hpp>

namespace carom {
namespace {

/// Beyond `same_normal`, `jostle`, `pressing`, `shoving` and `stale_normal`.
struct CrookedCrowds {
    static constexpr auto name = "crooked-crowds";
    static constexpr auto mistake =
        "Turns a ball by half a degree when it meets a wall and a ball in one step";
    static constexpr Properties caught_by{Property::impact};

    static void spoil(const BallStep& step, BallState& ball) {
        if (step.bounced() && !step.wall_normals().empty() && step.balls_touched() > 0) {
            ball.velocity = rotated(ball.velocity, direction({1, 0.01}));
        }
    }
};

/// Beyond `fitted_loss` and `unconverged`.
struct LossyCorners {
    static constexpr auto name = "lossy-corners";
    static constexpr auto mistake =
        "Takes 7% off the speed of a ball that meets two walls in one step, unless they are elastic";
    static constexpr Properties caught_by{Property::impact};

    static void spoil(const BallStep& step, BallState& ball) {
        if (step.scene.physics.wall_restitution < 1 && step.hit_a_corner()) {
            ball.velocity = 0.93 * ball.velocity;
        }
    }
};

/// Beyond `energy_wobble`.
struct ExplicitEuler {
    static constexpr auto name = "explicit-euler";
    static constexpr auto mistake =
        "Moves by the velocity from before the forces, so springs grow and bounces climb";
    static constexpr Properties caught_by{Property::energy};

    static void spoil(const BallStep& step, BallState& ball) {
        if (step.wall_normals().empty() && step.balls_touched() == 0 && has_forces(step.scene)) {
            ball.position -= step.scene.physics.step * (ball.velocity - step.before.velocity);
        }
    }
};

/// Beyond `pile_up`, `squeeze` and `speed_in_turn`.
struct LivelyCrowds {
    static constexpr auto name = "lively-crowds";
    static constexpr auto mistake = "Adds 2% to the speed of a ball that meets two others in one step";
    static constexpr Properties caught_by{Property::energy, Property::momentum};

    static void spoil(const BallStep& step, BallState& ball) {
        if (step.bounced() && step.balls_touched() > 1) ball.velocity = 1.02 * ball.velocity;
    }
};

/// Beyond `second_bounce` and `stagger`.
struct LivelyGrazes : StepRules {
    static constexpr auto name = "lively-grazes";
    static constexpr auto mistake =
        "Goes a quarter of the way to an elastic rebound where two balls only graze";
    static constexpr Properties caught_by{Property::impact};

    static Rebound bounce_balls(const Body& a, const Body& b, Vec2 normal, double restitution) {
        const bool grazes = dot(direction(b.velocity - a.velocity), normal) < 0.2;
        return elastic_impact(a, b, normal, grazes ? (3 * restitution + 1) / 4 : restitution);
    }
};

/// Beyond `seam_turn`.
struct CrookedSeams {
    static constexpr auto name = "crooked-seams";
    static constexpr auto mistake = "Turns a ball by two degrees when it bounces at the seam of two walls";
    static constexpr Properties caught_by{Property::impact};

    static void spoil(const BallStep& step, BallState& ball) {
        const auto normals = step.wall_normals();
        if (step.hit_a_corner() && dot(normals[0], normals[1]) > 0.999) {
            ball.velocity = rotated(ball.velocity, direction({1, 0.035}));
        }
    }
};

/// Beyond `stopped_again`.
struct StickyRest {
    static constexpr auto name = "sticky-rest";
    static constexpr auto mistake = "Leaves a ball at rest unless it is given twelve times the stop speed";
    static constexpr Properties caught_by{Property::momentum};

    static void spoil(const BallStep& step, BallState& ball) {
        const bool slow = length(ball.velocity) < 12 * step.scene.physics.stop_speed;
        if (is_zero(step.before.velocity) && slow && !has_forces(step.scene)) ball.velocity = {};
    }
};

/// Beyond `creeping` and `friction_left`.
struct Creeps {
    static constexpr auto name = "creeps";
    static constexpr auto mistake = "Stops braking a ball that is within two steps of rest";
    static constexpr Properties caught_by{Property::settling};

    static void spoil(const BallStep& step, BallState& ball) {
        const Physics& physics = step.scene.physics;
        if (length(step.before.velocity) < 2 * physics.deceleration * physics.step &&
            !has_forces(step.scene) && step.wall_normals().empty() && step.balls_touched() == 0) {
            ball.velocity = step.before.velocity;
        }
    }
};

/// Beyond `paid_lift`.
struct DearLifts {
    static constexpr auto name = "dear-lifts";
    static constexpr auto mistake =
        "Takes from a rebound eight times the work of lifting the ball out of the wall";
    static constexpr Properties caught_by{Property::impact};

    static void spoil(const BallStep& step, BallState& ball) {
        for (const Vec2 normal : step.wall_normals()) {
            const double work =
                -dot(step.scene.physics.gravity, normal) * dot(ball.position - step.before.position, normal);
            const double rebound = dot(ball.velocity, normal);
            if (work > 0 && square(rebound) > 16 * work) ball.velocity -= 8 * work / rebound * normal;
        }
    }
};

/// Beyond `unseen_bounce`.
struct LossySpringEnds {
    static constexpr auto name = "lossy-spring-ends";
    static constexpr auto mistake = "Takes 5% off the speed of a spring's end when it bounces";
    static constexpr Properties caught_by{Property::impact, Property::momentum, Property::energy};

    static void spoil(const BallStep& step, BallState& ball) {
        const auto holds = [&](const Spring& spring) {
            return spring.a == step.ball || spring.b == step.ball;
        };
        if (std::ranges::any_of(step.scene.springs, holds) && step.bounced() &&
            (step.balls_touched() > 0 || !step.wall_normals().empty())) {
            ball.velocity = 0.95 * ball.velocity;
        }
    }
};

/// Beyond `late_push`.
struct FillsTheGap {
    static constexpr auto name = "fills-the-gap";
    static constexpr auto mistake = "Moves a ball halfway to the place of a neighbour that has just sunk";
    static constexpr Properties caught_by{Property::free_flight};

    static void spoil(const BallStep& step, BallState& ball) {
        for (Index other = 0; other < step.table.size(); ++other) {
            if (!step.table[other].sunk || step.table_before[other].sunk) continue;
            const Vec2 way = step.table_before[other].position - ball.position;
            if (length(way) < 1.5 * (step.radius() + step.scene.balls[other].radius)) {
                ball.position += 0.5 * way;
            }
        }
    }
};

/// Beyond `size_error`.
struct SwollenBalls : StepRules {
    static constexpr auto name = "swollen-balls";
    static constexpr auto mistake = "Takes every ball to be 1% larger than it is";
    static constexpr Properties caught_by{Property::impact};

    static Circle swollen(const Circle& ball) { return {ball.centre, 1.01 * ball.radius}; }

    static std::optional<Contact> ball_contact(const Circle& a, const Circle& b) {
        return StepRules::ball_contact(swollen(a), swollen(b));
    }

    static std::optional<Contact> wall_contact(const Circle& ball, const Collider& wall) {
        return StepRules::wall_contact(swollen(ball), wall);
    }
};

}  // namespace

std::span<const Mutant> allowance_mutants() {
    static constexpr std::array mutants{spoilt<CrookedCrowds>,
                                        spoilt<LossyCorners>,
                                        spoilt<ExplicitEuler>,
                                        spoilt<LivelyCrowds>,
                                        mutant_of<StepEngine, LivelyGrazes>("step"),
                                        spoilt<CrookedSeams>,
                                        spoilt<StickyRest>,
                                        spoilt<Creeps>,
                                        spoilt<DearLifts>,
                                        spoilt<LossySpringEnds>,
                                        spoilt<FillsTheGap>,
                                        mutant_of<StepEngine, SwollenBalls>("step")};
    return mutants;
}

}  // namespace carom
