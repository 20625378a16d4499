#include <carom/props/engines/mutants.hpp>

#include <carom/props/engines/solver_engines.hpp>

namespace carom {
namespace {

struct NoPartingGuard : StepRules {
    static constexpr auto name = "no-parting-guard";
    static constexpr auto mistake =
        "Bounces an overlapping ball even when it is leaving, so it sticks and shakes";
    static constexpr Properties caught_by{Property::sticking};

    static Vec2 bounce_off_wall(Vec2 velocity, Vec2 normal, double restitution) {
        return velocity - (1 + restitution) * dot(velocity, normal) * normal;
    }

    static Rebound bounce_balls(const Body& a, const Body& b, Vec2 normal, double restitution) {
        const double impulse =
            -(1 + restitution) * dot(a.velocity - b.velocity, normal) / (1 / a.mass + 1 / b.mass);
        return {a.velocity + impulse / a.mass * normal, b.velocity - impulse / b.mass * normal};
    }
};

struct SummedForce : StepRules {
    static constexpr auto name = "summed-force";
    static constexpr auto mistake =
        "Adds up both momenta as a force and divides it by each mass, which makes energy";
    static constexpr Properties caught_by{Property::energy};

    static Rebound bounce_balls(const Body& a, const Body& b, Vec2 normal, double restitution) {
        if (dot(a.velocity - b.velocity, normal) >= 0) return {a.velocity, b.velocity};
        const double force = (1 + restitution) / 2 * dot(b.mass * b.velocity - a.mass * a.velocity, normal);
        return {a.velocity + force / a.mass * normal, b.velocity - force / b.mass * normal};
    }
};

struct Fudge : StepRules {
    static constexpr auto name = "fudge";
    static constexpr auto mistake = "Multiplies both velocities by 0.999 at every hit";
    static constexpr Properties caught_by{Property::momentum, Property::energy, Property::impact};

    static Rebound bounce_balls(const Body& a, const Body& b, Vec2 normal, double restitution) {
        const Rebound rebound = elastic_impact(a, b, normal, restitution);
        return {0.999 * rebound.a, 0.999 * rebound.b};
    }
};

/// Beyond `time_to_mend` and `crammed`.
struct NoSeparation : StepRules {
    static constexpr auto name = "no-separation";
    static constexpr auto mistake = "Bounces overlapping balls but never pushes them apart";
    static constexpr Properties caught_by{Property::overlap};

    static double push(double /*distance*/, double /*mass_a*/, double /*mass_b*/) { return 0; }
};

struct SinglePass : StepRules {
    static constexpr auto name = "single-pass";
    static constexpr auto mistake = "Makes one pass over the contacts, so a heap sinks into itself";
    static constexpr Properties caught_by{Property::overlap};

    static constexpr int passes = 1;
};

struct WallsBeforeBalls : StepRules {
    static constexpr auto name = "walls-before-balls";
    static constexpr auto mistake =
        "Handles walls once, before the balls, which then push each other into them";
    static constexpr Properties caught_by{Property::overlap, Property::escape, Property::tunnelling};

    template <class Balls, class Walls>
    static bool pass(int number, Balls&& separate_balls, Walls&& separate_walls) {
        if (number == 0) separate_walls();
        return separate_balls();
    }
};

struct RawFrameTime : StepRules {
    static constexpr auto name = "raw-frame-time";
    static constexpr auto mistake = "Takes each frame's time as the step";
    static constexpr Properties caught_by{Property::frame_rate};

    class Clock {
      public:
        explicit Clock(double step = 0) : step_(step) {}

        std::uint64_t tick(double seconds) {
            step_ = seconds;
            return 1;
        }

        [[nodiscard]] double step() const { return step_; }

      private:
        double step_;
    };
};

struct FarSide : StepRules {
    static constexpr auto name = "far-side";
    static constexpr auto mistake = "Corrects an overlapping ball to the far side of the other";
    static constexpr Properties caught_by{Property::tunnelling};

    static std::optional<Contact> ball_contact(const Circle& a, const Circle& b) {
        const auto contact = circle_contact(a, b);
        if (!contact) return std::nullopt;
        return Contact{-contact->normal, 2 * (a.radius + b.radius) - contact->depth};
    }
};

struct BounceThreshold : StepRules {
    static constexpr auto name = "bounce-threshold";
    static constexpr auto mistake = "Doesn't bounce off a wall below a fixed speed, and doesn't say so";
    static constexpr Properties caught_by{Property::sticking};

    static Vec2 bounce_off_wall(Vec2 velocity, Vec2 normal, double restitution) {
        return reflect(velocity, normal, dot(velocity, normal) > -2 ? 0 : restitution);
    }
};

struct WallsInListOrder : StepRules {
    static constexpr auto name = "walls-in-list-order";
    static constexpr auto mistake = "Takes walls in list order, so a ball trips over the seam of two boxes";
    static constexpr Properties caught_by{Property::impact};

    static bool goes_first(const Contact& /*later_wall*/, const Contact& /*earlier_wall*/) { return false; }
};

struct IgnoresMass : StepRules {
    static constexpr auto name = "ignores-mass";
    static constexpr auto mistake = "Bounces all balls as if their masses were equal";
    static constexpr Properties caught_by{Property::momentum};

    static Rebound bounce_balls(const Body& a, const Body& b, Vec2 normal, double restitution) {
        return elastic_impact({a.velocity}, {b.velocity}, normal, restitution);
    }
};

struct SwapsVelocities : StepRules {
    static constexpr auto name = "swaps-velocities";
    static constexpr auto mistake = "Swaps the whole velocities, as if every hit were head-on";
    static constexpr Properties caught_by{Property::impact};

    static Rebound bounce_balls(const Body& a, const Body& b, Vec2 normal, double restitution) {
        if (dot(a.velocity - b.velocity, normal) >= 0) return {a.velocity, b.velocity};
        return elastic_impact(a, b, direction(b.velocity - a.velocity), restitution);
    }
};

struct CushionScalesAll : StepRules {
    static constexpr auto name = "cushion-scales-all";
    static constexpr auto mistake = "Applies a wall's restitution to the whole velocity";
    static constexpr Properties caught_by{Property::impact};

    static Vec2 bounce_off_wall(Vec2 velocity, Vec2 normal, double restitution) {
        return dot(velocity, normal) < 0 ? restitution * reflect(velocity, normal) : velocity;
    }
};

struct SquareCorners : StepRules {
    static constexpr auto name = "square-corners";
    static constexpr auto mistake =
        "Treats a ball as a square against a box, so it hits corners that it doesn't touch";
    static constexpr Properties caught_by{Property::impact, Property::free_flight};

    static std::optional<Contact> wall_contact(const Circle& ball, const Collider& wall) {
        const Box square_ball = grown(wall.core, ball.radius);
        if (size(wall.core).y == 0 || !contains(square_ball, ball.centre)) {
            return StepRules::wall_contact(ball, wall);
        }
        return circle_rect_contact({ball.centre, 0}, square_ball);
    }
};

struct SpeedCap : StepRules {
    static constexpr auto name = "speed-cap";
    static constexpr auto mistake = "Silently caps the speed";
    static constexpr Properties caught_by{Property::free_flight};

    static Vec2 slowed(Vec2 velocity, const Friction& friction) {
        return StepRules::slowed(length(velocity) > 900 ? 900 * direction(velocity) : velocity, friction);
    }
};

struct StopsEachAxis : StepRules {
    static constexpr auto name = "stops-each-axis";
    static constexpr auto mistake = "Applies the stop speed to x and y apart, which bends slow paths";
    static constexpr Properties caught_by{Property::free_flight};

    static Vec2 slowed(Vec2 velocity, const Friction& friction) {
        velocity = StepRules::slowed(velocity, friction);
        const auto stopped = [&](double part) { return std::abs(part) < friction.stop_speed ? 0 : part; };
        return {stopped(velocity.x), stopped(velocity.y)};
    }
};

struct NeverStops : StepRules {
    static constexpr auto name = "never-stops";
    static constexpr auto mistake = "Forgets the stop rule, so the table never comes to rest";
    static constexpr Properties caught_by{Property::settling};

    static Vec2 slowed(Vec2 velocity, const Friction& friction) {
        return StepRules::slowed(velocity, {friction.kept, friction.lost, 0});
    }
};

struct DividesByZero : StepRules {
    static constexpr auto name = "divides-by-zero";
    static constexpr auto mistake = "Brakes along the velocity without asking whether there is any";
    static constexpr Properties caught_by{Property::finite};

    static Vec2 slowed(Vec2 velocity, const Friction& friction) {
        if (friction.lost > 0 && is_zero(velocity)) return velocity / length(velocity);
        return StepRules::slowed(velocity, friction);
    }
};

struct LopsidedPush : StepRules {
    static constexpr auto name = "lopsided-push";
    static constexpr auto mistake = "Pushes balls twice as far apart when the first is on the left";
    static constexpr Properties caught_by{Property::symmetry};

    static std::optional<Contact> ball_contact(const Circle& a, const Circle& b) {
        auto contact = circle_contact(a, b);
        if (contact && a.centre.x < b.centre.x) contact->depth *= 2;
        return contact;
    }
};

struct SmallPockets : StepRules {
    static constexpr auto name = "small-pockets";
    static constexpr auto mistake = "Sinks a ball only when all of it is over the pocket";
    static constexpr Properties caught_by{Property::tunnelling, Property::escape};

    static bool sinks(const BallState& ball, const Pocket& pocket) {
        return length(ball.position - pocket.position) < pocket.radius - 12;
    }
};

/// Beyond `straying`.
struct MissesThinBars : StepRules {
    static constexpr auto name = "misses-thin-bars";
    static constexpr auto mistake = "Lets a ball through a bar that is much thinner than itself";
    static constexpr Properties caught_by{Property::tunnelling};

    static std::optional<Contact> wall_contact(const Circle& ball, const Collider& wall) {
        if (size(wall.core).y == 0 && wall.radius < ball.radius / 8) return std::nullopt;
        return StepRules::wall_contact(ball, wall);
    }
};

/// Beyond `lone_shift`.
struct LongPush : StepRules {
    static constexpr auto name = "long-push";
    static constexpr auto mistake = "Pushes a ball out of a wall by three times its depth";
    static constexpr Properties caught_by{Property::free_flight};

    static double wall_push(double distance) { return 3 * distance; }
};

/// Beyond `centre_shift`.
struct PushesTheHeavy : StepRules {
    static constexpr auto name = "pushes-the-heavy";
    static constexpr auto mistake = "Gives the heavier of two overlapping balls the longer push";
    static constexpr Properties caught_by{Property::momentum};

    static double push(double distance, double mass_a, double mass_b) {
        return distance * (mass_a / (mass_a + mass_b));
    }
};

/// Beyond `pocket_edge`.
struct WidePockets : StepRules {
    static constexpr auto name = "wide-pockets";
    static constexpr auto mistake = "Makes each pocket a unit wider than it is";
    static constexpr Properties caught_by{Property::free_flight};

    static bool sinks(const BallState& ball, const Pocket& pocket) {
        return length(ball.position - pocket.position) < pocket.radius + 1;
    }
};

template <class Blind>
struct MissesPairs : StepRules {
    static constexpr Properties caught_by{Property::impact, Property::overlap, Property::tunnelling};

    static std::optional<Contact> ball_contact(const Circle& a, const Circle& b) {
        return Blind::to(a, b) ? std::nullopt : circle_contact(a, b);
    }
};

struct SmallWorld : MissesPairs<SmallWorld> {
    static constexpr auto name = "small-world";
    static constexpr auto mistake = "Finds no pairs more than a million from the origin, where its grid ends";

    static bool to(const Circle& a, const Circle& /*b*/) { return length(a.centre) > 1e6; }
};

struct SmallCells : MissesPairs<SmallCells> {
    static constexpr auto name = "small-cells";
    static constexpr auto mistake = "Finds no pairs whose centres are over 100 apart, the size of its cells";

    static bool to(const Circle& a, const Circle& b) { return length(a.centre - b.centre) > 100; }
};

struct StrictSweep : MissesPairs<StrictSweep> {
    static constexpr auto name = "strict-sweep";
    static constexpr auto mistake = "Finds no pairs that lie exactly on a diagonal";

    static bool to(const Circle& a, const Circle& b) {
        return std::abs(a.centre.x - b.centre.x) == std::abs(a.centre.y - b.centre.y);
    }
};

template <class... Rules>
constexpr std::array step_mutants_of{mutant_of<StepEngine, Rules>("step")...};

}  // namespace

std::span<const Mutant> step_mutants() {
    return step_mutants_of<NoPartingGuard, SummedForce, Fudge, NoSeparation, SinglePass, WallsBeforeBalls,
                           RawFrameTime, FarSide, BounceThreshold, WallsInListOrder, IgnoresMass,
                           SwapsVelocities, CushionScalesAll, SquareCorners, SpeedCap, StopsEachAxis,
                           NeverStops, DividesByZero, LopsidedPush, SmallPockets, MissesThinBars, LongPush,
                           PushesTheHeavy, WidePockets, SmallWorld, SmallCells, StrictSweep>;
}

}  // namespace carom
