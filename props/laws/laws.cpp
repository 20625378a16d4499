#include <carom/props/files/scene_file.hpp>
#include <carom/props/laws/bounce_laws.hpp>
#include <carom/props/laws/law.hpp>
#include <carom/props/search/edit/demands.hpp>

#include <fmt/format.h>

// Each law of an engine is judged twice: move by move by its check, and from the start and the end alone.
namespace carom {
namespace {

using Complaint = std::optional<std::string>;

/// A ball that rattles in a slot would otherwise take as long as all the other cases.
constexpr std::uint64_t legs_in_a_case = 20000;

/// A scene, and where it ended.
struct Journey {
    const Scene& scene;
    const Outcome& end;
    const Tolerance& tolerance;
    bool stepping;

    /// The relative error that rounding can have built up. Each impact rounds a normal, which is the
    /// difference of two positions that are up to a few hundred radii large.
    [[nodiscard]] double rounding() const {
        return 256 * std::max(tolerance.precision, 1e-15) *
               double(1 + end.collisions.ball + end.collisions.wall);
    }

    [[nodiscard]] Vec2 before(Index ball) const { return scene.balls[ball].velocity; }
    [[nodiscard]] Vec2 after(Index ball) const { return end.balls[ball].velocity; }
};

Complaint unless_near(Vec2 got, Vec2 wanted, double allowed, std::string_view what) {
    if (length(got - wanted) <= allowed) return std::nullopt;
    return fmt::format("{} ended as ({:.9g}, {:.9g}), and should be ({:.9g}, {:.9g}).", what, got.x, got.y,
                       wanted.x, wanted.y);
}

Complaint momentum_complaint(const Journey& run) {
    Vec2 before;
    Vec2 after;
    double scale = 0;
    for (Index i = 0; i < ball_count(run.scene); ++i) {
        const double mass = run.scene.balls[i].mass;
        before += mass * run.before(i);
        after += mass * run.after(i);
        scale += mass * (length(run.before(i)) + length(run.after(i)));
    }
    return unless_near(after, before, run.rounding() * scale, "The total momentum");
}

Complaint swap_complaint(const Journey& run) {
    const double allowed = run.rounding() * (length(run.before(0)) + length(run.before(1)));
    const Complaint first = unless_near(run.after(0), run.before(1), allowed, "Ball 0's velocity");
    return first ? first : unless_near(run.after(1), run.before(0), allowed, "Ball 1's velocity");
}

Complaint wall_complaint(const Journey& run) {
    const double restitution = run.scene.physics.ball_restitution;
    const double give = (1 + restitution) / (1 + mass_ratio(run.scene));
    return unless_near(run.after(0), -restitution * run.before(0),
                       (give + run.rounding()) * length(run.before(0)),
                       "Against so heavy a ball, ball 0's velocity");
}

Complaint parting_complaint(const Journey& run) {
    const Vec2 apart = direction(run.scene.balls[0].position - run.scene.balls[1].position);
    const double allowed = run.rounding() * (length(run.before(0)) + length(run.before(1)));
    // An engine may use speed to lift balls out of an overlap, but never to draw them back.
    const double boost = dot(run.after(0) - run.before(0), apart);
    const Vec2 lift = deepest_overlap(run.scene) > 0 && boost > 0 ? boost * apart : Vec2{};
    return unless_near(run.after(0) - lift, run.before(0), allowed,
                       "The velocity of ball 0, which was parting,");
}

Complaint energy_complaint(const Journey& run) {
    if (has_forces(run.scene)) return std::nullopt;
    double before = 0;
    double after = 0;
    for (Index i = 0; i < ball_count(run.scene); ++i) {
        before += run.scene.balls[i].mass * length_squared(run.before(i)) / 2;
        after += run.scene.balls[i].mass * length_squared(run.after(i)) / 2;
    }
    if (after <= before * (1 + run.rounding())) return std::nullopt;
    return fmt::format("The kinetic energy rose from {:.9g} to {:.9g}.", before, after);
}

Complaint overlap_complaint(const Journey& run) {
    // A stepping engine may end in the one frame between a contact and its cure, which is the check's to
    // judge.
    const Demands demands = demands_of(run.scene);
    Scene end = run.scene;
    end.balls.clear();
    for (Index i = 0; i < ball_count(run.scene); ++i) {
        if (!run.end.balls[i].sunk) {
            end.balls.push_back({run.end.balls[i].position, run.scene.balls[i].radius});
        }
    }
    const double allowed = run.tolerance.overlap + run.rounding() + (run.stepping ? 4 * demands.travel : 0);
    const double deepest = deepest_overlap(end);
    if (deepest <= allowed) return std::nullopt;
    return fmt::format("The scene ended with an overlap of {:.3g} radii.", deepest);
}

Complaint escape_complaint(const Journey& run) {
    for (Index i = 0; i < ball_count(run.scene) && run.scene.bounds; ++i) {
        const BallState& ball = run.end.balls[i];
        if (!ball.sunk && !contains(*run.scene.bounds, ball.position)) {
            return fmt::format("Ball {} ended outside the table.", i);
        }
    }
    return std::nullopt;
}

Law engine_law(std::string_view name, std::string_view about, Setting setting, Property property,
               Complaint (*complain)(const Journey&)) {
    const auto breach = [=](const Scene& scene, const Bench& bench) -> std::optional<Finding> {
        const Outcome end =
            bench.play(scene, {.skip = bench.skip, .rerun = false, .most_legs = legs_in_a_case});
        // After any of the last three there is no end state to judge.
        for (const Property failed : {property, Property::finite, Property::crash, Property::hang}) {
            if (const Finding* finding = find(end, failed)) return *finding;
        }
        const Complaint message =
            complain({scene, end, bench.engine.tolerance, !bench.engine.supports.has(Feature::continuous)});
        // A check that failed may have ended the scene early, and is the better account of what went wrong.
        if (message && !end.findings.empty()) return end.findings.front();
        if (message) return Finding{.property = property, .time = end.time, .message = *message};
        return std::nullopt;
    };
    return {name, about, setting, property, breach};
}

std::optional<Finding> breach_of_any_check(const Scene& scene, const Bench& bench) {
    const Outcome end = bench.play(scene, {.skip = bench.skip, .most_legs = legs_in_a_case});
    return end.findings.empty() ? std::nullopt : std::optional(end.findings.front());
}

std::optional<Finding> breach_of_files(const Scene& scene, const Bench& /*bench*/) {
    std::string message = "The scene came back from its file as another.";
    try {
        if (parse_scene(scene_text(scene), "the written scene") == scene) return std::nullopt;
    } catch (const InputError& error) {
        message = error.what();
    }
    return Finding{.property = Property::determinism, .message = message};
}

std::vector<Law> list_laws() {
    std::vector<Law> laws;
    for (const BounceLaw& law : all_bounce_laws()) {
        laws.push_back({law.name, law.about, Setting::close_pair, std::nullopt,
                        [&law](const Scene& scene, const Bench&) { return breach_of(law, scene); }});
    }
    laws.insert(
        laws.end(),
        {engine_law("momentum-is-conserved", "Balls that meet only each other keep their total momentum",
                    Setting::open_space, Property::momentum, momentum_complaint),
         engine_law("equal-masses-swap-head-on", "Equal elastic balls swap velocities head-on",
                    Setting::equal_pair, Property::impact, swap_complaint),
         engine_law("heavy-ball-acts-as-a-wall", "As one mass grows, an impact tends to a bounce off a wall",
                    Setting::heavy_target, Property::impact, wall_complaint),
         engine_law("parting-balls-are-left-alone", "Balls that touch and move apart keep their velocities",
                    Setting::parting_pair, Property::sticking, parting_complaint),
         engine_law("energy-never-rises", "A table with no forces never gains energy", Setting::closed_table,
                    Property::energy, energy_complaint),
         engine_law("nothing-overlaps", "Balls that start clear stay out of each other and the walls",
                    Setting::closed_table, Property::overlap, overlap_complaint),
         engine_law("nothing-leaves-the-table", "No ball leaves a closed table but by a pocket",
                    Setting::closed_table, Property::escape, escape_complaint),
         {"every-check-holds", "Any scene within the engine's declaration passes every check",
          Setting::anything, std::nullopt, breach_of_any_check},
         {"scene-survives-a-file", "A scene is the same after writing and reading", Setting::any_file,
          std::nullopt, breach_of_files}});
    return laws;
}

}  // namespace

const std::vector<Law>& all_laws() {
    static const std::vector<Law> laws = list_laws();
    return laws;
}

std::optional<std::string> why_untried(const Law& law, const Bench& bench) {
    if (law.property && bench.skip.has(*law.property)) {
        return fmt::format("{} is skipped.", name_of(*law.property));
    }
    PerProperty<std::uint64_t> wanted;
    for (const PropertyInfo& info : all_properties) {
        wanted[info.property] = int(!bench.skip.has(info.property));
    }
    if (law.setting == Setting::anything && !judges_motion(wanted)) {
        return "Every check of the balls is skipped.";
    }
    const bool on_any_table = law.setting == Setting::closed_table || law.setting == Setting::anything;
    if (on_any_table || !plays_the_engine(law.setting)) return std::nullopt;
    if (bench.engine.table) return "The engine plays only its built-in table.";
    if (bench.engine.max_balls == 1) return "The engine takes only one ball.";
    if (law.setting == Setting::heavy_target && !bench.engine.supports.has(Feature::masses)) {
        return "The engine takes only equal masses.";
    }
    return std::nullopt;
}

}  // namespace carom
