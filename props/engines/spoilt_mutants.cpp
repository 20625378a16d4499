// Mutants whose mistake is no single rule of the step solver: it needs a corner, a crowd, a long fall or a
// count, and is made on the ball after the step.
#include <carom/props/engines/mutants.hpp>

#include <carom/props/engines/solver_engines.hpp>
#include <carom/props/geometry/distance.hpp>

namespace carom {
namespace {

/// One ball's step, as the right solver made it.
struct Step {
    const Scene& scene;
    std::span<const BallState> table;
    Index ball;
    BallState before;
    std::uint64_t number;

    [[nodiscard]] double radius() const { return scene.balls[ball].radius; }
    [[nodiscard]] Vec2 fall() const { return scene.physics.step * scene.physics.gravity; }
    [[nodiscard]] bool bounced() const {
        return length(table[ball].velocity - before.velocity) >
               0.2 * length(before.velocity) + 4 * length(fall());
    }
    /// Of the walls that it ends against.
    [[nodiscard]] std::vector<Vec2> wall_normals() const {
        std::vector<Vec2> normals;
        for (Index wall = 0; wall < wall_count(scene); ++wall) {
            if (distance_to_wall(scene, wall, table[ball].position) < 1.001 * radius()) {
                normals.push_back(direction(away_from(wall_of(scene, wall).shape, table[ball].position)));
            }
        }
        return normals;
    }
    [[nodiscard]] int balls_touched() const {
        int touched = 0;
        for (Index other = 0; other < table.size(); ++other) {
            touched += int(other != ball && !table[other].sunk &&
                           length(table[other].position - table[ball].position) <
                               1.001 * (radius() + scene.balls[other].radius));
        }
        return touched;
    }
    [[nodiscard]] bool hit_a_corner() const { return bounced() && wall_normals().size() == 2; }
};

/// Lets `Mistake::spoil` change each ball after each step.
template <class Mistake>
class SpoiltSolver : public StepSolver<> {
  public:
    void load(const Scene& scene) {
        scene_ = &scene;
        clock_ = FixedClock(scene.physics.step);
        steps_ = 0;
        StepSolver::load(scene);
    }

    void advance(double seconds) {
        for (auto due = clock_.tick(seconds); due > 0; --due, ++steps_) {
            before_.assign(states().begin(), states().end());
            StepSolver::advance(clock_.step());
            after_.assign(states().begin(), states().end());
            for (Index ball = 0; ball < after_.size(); ++ball) {
                BallState spoilt = after_[ball];
                if (spoilt.sunk) continue;
                Mistake::spoil({*scene_, after_, ball, before_[ball], steps_}, spoilt);
                if (spoilt != after_[ball]) set(ball, spoilt.position, spoilt.velocity);
            }
        }
    }

  private:
    const Scene* scene_ = nullptr;
    FixedClock clock_;
    std::uint64_t steps_ = 0;
    std::vector<BallState> before_;
    std::vector<BallState> after_;
};

template <class Mistake>
class SpoiltEngine final : public SolverEngine<SpoiltSolver<Mistake>> {
  public:
    explicit SpoiltEngine(std::string_view name)
        : SolverEngine<SpoiltSolver<Mistake>>(step_declaration(name)) {}
};

struct DeadCorners {
    static constexpr auto name = "dead-corners";
    static constexpr auto mistake = "Stops a ball that meets two walls in one step";
    static constexpr Properties caught_by{Property::impact, Property::energy};

    static void spoil(const Step& step, BallState& ball) {
        if (step.hit_a_corner()) ball.velocity = {};
    }
};

struct AveragedCorners {
    static constexpr auto name = "averaged-corners";
    static constexpr auto mistake = "Bounces off two walls at once along the mean of their normals";
    static constexpr Properties caught_by{Property::impact};

    static void spoil(const Step& step, BallState& ball) {
        if (!step.hit_a_corner()) return;
        const auto normals = step.wall_normals();
        if (std::abs(dot(normals[0], normals[1])) < 1e-6) {
            ball.velocity = reflect(step.before.velocity, direction(normals[0] + normals[1]),
                                    step.scene.physics.wall_restitution);
        }
    }
};

/// Beyond `same_normal`, `jostle` and `stale_normal`.
struct CrookedCrowds {
    static constexpr auto name = "crooked-crowds";
    static constexpr auto mistake =
        "Turns a ball by half a degree when it meets a wall and a ball in one step";
    static constexpr Properties caught_by{Property::impact};

    static void spoil(const Step& step, BallState& ball) {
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

    static void spoil(const Step& step, BallState& ball) {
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

    static void spoil(const Step& step, BallState& ball) {
        if (step.wall_normals().empty() && step.balls_touched() == 0 && has_forces(step.scene)) {
            ball.position -= step.scene.physics.step * (ball.velocity - step.before.velocity);
        }
    }
};

struct NeverRests {
    static constexpr auto name = "never-rests";
    static constexpr auto mistake =
        "Gives back five steps of gravity at each bounce, so a ball hops for ever";
    static constexpr Properties caught_by{Property::settling, Property::energy};

    static void spoil(const Step& step, BallState& ball) {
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

    static void spoil(const Step& step, BallState& ball) {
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

    static void spoil(const Step& step, BallState& ball) {
        if (step.number >= 0x10000 && step.number % 2 == 0) ball = step.before;
    }
};

struct ClampsStep {
    static constexpr auto name = "clamps-step";
    static constexpr auto mistake = "Moves a ball for at most 1/60 s, however long the step";
    static constexpr Properties caught_by{Property::free_flight};

    static void spoil(const Step& step, BallState& ball) {
        const double lost = step.scene.physics.step - 1.0 / 60;
        if (lost > 0 && !step.bounced()) ball.position -= lost * ball.velocity;
    }
};

struct FixedCapacity {
    static constexpr auto name = "fixed-capacity";
    static constexpr auto mistake = "Has room for 64 balls, and leaves the rest where they are";
    static constexpr Properties caught_by{Property::sticking, Property::momentum};

    static void spoil(const Step& step, BallState& ball) {
        if (step.ball >= 64) ball = step.before;
    }
};

template <class... Mistakes>
constexpr std::array spoilt_mutants_of{mutant_of<SpoiltEngine, Mistakes>("step")...};

}  // namespace

std::span<const Mutant> spoilt_mutants() {
    return spoilt_mutants_of<DeadCorners, AveragedCorners, CrookedCrowds, LossyCorners, ExplicitEuler,
                             NeverRests, SleepsInMidAir, ShortClock, ClampsStep, FixedCapacity>;
}

}  // namespace carom
