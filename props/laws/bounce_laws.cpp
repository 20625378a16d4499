#include <carom/core/bounce.hpp>
#include <carom/props/laws/bounce_laws.hpp>

namespace carom {
namespace {

/// Whether `error` is no more than a few dozen roundings of numbers as large as `scale`, or than underflow.
bool is_rounding(double error, double scale) {
    return error <= 64 * std::numeric_limits<double>::epsilon() * scale + 1e-140;
}

struct Meeting {
    explicit Meeting(const Scene& scene)
        : a{scene.balls[0].velocity, scene.balls[0].mass},
          b{scene.balls[1].velocity, scene.balls[1].mass},
          normal(direction(scene.balls[0].position - scene.balls[1].position)),
          restitution(scene.physics.ball_restitution) {}

    [[nodiscard]] Rebound rebound() const { return elastic_impact(a, b, normal, restitution); }
    [[nodiscard]] double approach() const { return dot(a.velocity - b.velocity, normal); }
    [[nodiscard]] double speeds() const { return length(a.velocity) + length(b.velocity); }

    Body a;
    Body b;
    Vec2 normal;
    double restitution;
};

bool conserves_momentum(const Scene& scene) {
    const Meeting meeting(scene);
    const auto& [a, b, normal, restitution] = meeting;
    const Rebound after = meeting.rebound();
    const Vec2 gained = a.mass * (after.a - a.velocity) + b.mass * (after.b - b.velocity);
    return is_rounding(length(gained), a.mass * length(a.velocity) + b.mass * length(b.velocity));
}

bool swaps_equal_masses(const Scene& scene) {
    const Meeting meeting(scene);
    const double one = length(meeting.a.velocity);
    const double other = length(meeting.b.velocity);
    const Body a{-one * meeting.normal, meeting.a.mass};
    const Body b{other * meeting.normal, meeting.a.mass};
    const Rebound after = elastic_impact(a, b, meeting.normal);
    return is_rounding(length(after.a - b.velocity) + length(after.b - a.velocity), one + other);
}

bool tends_to_a_wall(const Scene& scene) {
    Meeting meeting(scene);
    meeting.b.velocity = {};
    const Vec2 off_wall = reflect(meeting.a.velocity, meeting.normal, meeting.restitution);
    for (const double growth : {1.0, 1e3, 1e6, 1e12, infinity}) {
        meeting.b.mass = growth * scene.balls[1].mass;
        const double share = meeting.a.mass / (meeting.a.mass + meeting.b.mass);
        const Rebound after = meeting.rebound();
        const double apart = std::max(length(after.a - off_wall), length(after.b));
        if (!is_rounding(apart - 2 * share * meeting.speeds(), meeting.speeds())) return false;
    }
    return true;
}

bool makes_no_energy(const Scene& scene) {
    const Meeting meeting(scene);
    const auto energy = [&](Vec2 a, Vec2 b) {
        return meeting.a.mass * length_squared(a) + meeting.b.mass * length_squared(b);
    };
    const double before = energy(meeting.a.velocity, meeting.b.velocity);
    const Rebound after = meeting.rebound();
    const Vec2 off_wall = reflect(meeting.a.velocity, meeting.normal, scene.physics.wall_restitution);
    return is_rounding(energy(after.a, after.b) - before, before) &&
           is_rounding(length(off_wall) - length(meeting.a.velocity), meeting.speeds());
}

bool rebounds_by_restitution(const Scene& scene) {
    Meeting meeting(scene);
    if (meeting.approach() > 0) meeting.normal = -meeting.normal;
    const Rebound after = meeting.rebound();
    const double parting = dot(after.a - after.b, meeting.normal);
    const double sideways = cross(after.a - meeting.a.velocity, meeting.normal);
    return is_rounding(std::abs(parting + meeting.restitution * meeting.approach()) + std::abs(sideways),
                       meeting.speeds());
}

bool leaves_parting_bodies(const Scene& scene) {
    Meeting meeting(scene);
    if (meeting.approach() < 0) meeting.normal = -meeting.normal;
    const Rebound after = meeting.rebound();
    const Vec2 velocity = meeting.a.velocity;
    const Vec2 behind = dot(velocity, meeting.normal) < 0 ? -meeting.normal : meeting.normal;
    return after.a == velocity && after.b == meeting.b.velocity &&
           reflect(velocity, behind, scene.physics.wall_restitution) == velocity;
}

/// Whether moving `circle` as `contact` says leaves it just touching; `gap` measures from a centre.
template <class Gap>
bool pushes_clear(const Circle& circle, const std::optional<Contact>& contact, double scale, const Gap& gap) {
    if (!contact) return is_rounding(-gap(circle.centre), scale);
    return contact->depth > 0 && is_rounding(std::abs(length(contact->normal) - 1), 1) &&
           is_rounding(std::abs(gap(circle.centre + contact->depth * contact->normal)), scale);
}

bool clears_overlaps(const Scene& scene) {
    const Circle a{scene.balls[0].position, scene.balls[0].radius};
    const Circle b{scene.balls[1].position, scene.balls[1].radius};
    const double scale = length(a.centre) + length(b.centre) + a.radius + b.radius;
    bool clear = pushes_clear(a, circle_contact(a, b), scale,
                              [&](Vec2 centre) { return length(centre - b.centre) - a.radius - b.radius; });
    for (const Box& box : scene.boxes) {
        const auto gap = [&](Vec2 centre) { return length(centre - closest_point(box, centre)) - a.radius; };
        // No scene starts with a centre on a box or in it, so those places are derived.
        const Vec2 edge = closest_point(box, a.centre);
        for (const Vec2 centre : {a.centre, edge, 0.5 * (edge + closest_point(box, b.centre))}) {
            const Circle circle{centre, a.radius};
            clear = clear && pushes_clear(circle, circle_rect_contact(circle, box),
                                          scale + length(box.min) + length(box.max), gap);
        }
    }
    return clear;
}

constexpr std::array<BounceLaw, 7> bounce_laws{{
    {"bounce-conserves-momentum", "An impact conserves momentum, for any masses and restitution",
     Property::momentum, conserves_momentum},
    {"bounce-swaps-equal-masses", "Equal masses swap velocities head-on", Property::impact,
     swaps_equal_masses},
    {"bounce-tends-to-a-wall", "As one mass grows, an impact tends to a bounce off a wall", Property::impact,
     tends_to_a_wall},
    {"bounce-makes-no-energy", "No impact or bounce raises energy", Property::energy, makes_no_energy},
    {"bounce-obeys-restitution", "Bodies part along the normal, at the restitution times their approach",
     Property::impact, rebounds_by_restitution},
    {"bounce-leaves-parting-bodies", "Parting bodies are left alone", Property::sticking,
     leaves_parting_bodies},
    {"contact-clears-overlap", "A move by a contact's depth along its normal leaves the shapes touching",
     Property::overlap, clears_overlaps},
}};

}  // namespace

std::span<const BounceLaw> all_bounce_laws() { return bounce_laws; }

std::optional<Finding> breach_of(const BounceLaw& law, const Scene& scene) {
    if (scene.balls.size() < 2 || law.holds(scene)) return std::nullopt;
    return Finding{.property = law.property,
                   .balls = {0, 1},
                   .message = "The bounce functions broke this law: " + std::string(law.about) + "."};
}

}  // namespace carom
