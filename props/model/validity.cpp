#include <carom/core/broadphase/fixture_tree.hpp>
#include <carom/props/geometry/distance.hpp>
#include <carom/props/model/validity.hpp>

#include <fmt/format.h>

namespace carom {
namespace {

constexpr double min_magnitude = 1 / max_magnitude;

double reach(Vec2 point) { return std::max(std::abs(point.x), std::abs(point.y)); }

/// Walks a scene and keeps its first flaw.
class FlawFinder {
  public:
    explicit FlawFinder(const Scene& scene) : scene_(scene) {}

    std::optional<Flaw> find() && {
        part("physics", scene_.physics);
        if (scene_.bounds) part("bounds", *scene_.bounds);
        enter("");
        if (scene_.balls.empty()) refuse("balls", "the list is empty; a scene needs at least one ball");
        each("balls", scene_.balls);
        each("boxes", scene_.boxes);
        each("bars", scene_.bars);
        each("pockets", scene_.pockets);
        each("springs", scene_.springs);
        each("shots", scene_.shots);
        if (scene_.expect) part("expect", *scene_.expect);
        if (scene_.expect) each("expect.balls", scene_.expect->balls);
        check_whole();
        if (has_forces(scene_) || scene_.physics.deceleration > 0) {
            slow_enough("physics.drag", scene_.physics.drag);
        }
        if (!flaw_ && wall_count(scene_) > 0) check_centres();
        return std::move(flaw_);
    }

  private:
    void check(const Physics& physics) {
        within("ball_restitution", physics.ball_restitution, 0, 1);
        within("wall_restitution", physics.wall_restitution, 0, 1);
        within("drag", physics.drag, 0);
        within("deceleration", physics.deceleration, 0);
        within("stop_speed", physics.stop_speed, 0);
        finite("gravity", physics.gravity);
        positive("step", physics.step);
    }

    void check(const Box& box) {
        finite("min", box.min);
        finite("max", box.max);
        if (box.min.x > box.max.x || box.min.y > box.max.y) {
            refuse("min", "it is above max on one axis; give the lower x and y as min");
        }
    }

    void check(const Ball& ball) {
        placed("position", ball.position);
        positive("radius", ball.radius);
        finite("velocity", ball.velocity);
        positive("mass", ball.mass);
        finite("acceleration", ball.acceleration);
        near_enough("position", ball.position, ball.radius);
        least_radius_ = std::min(least_radius_, ball.radius);
    }

    void check(const Bar& bar) {
        finite("from", bar.from);
        finite("to", bar.to);
        within("radius", bar.radius, 0);
        near_enough("from", bar.from, least_radius_);
        near_enough("to", bar.to, least_radius_);
    }

    void check(const Pocket& pocket) {
        finite("position", pocket.position);
        positive("radius", pocket.radius);
    }

    void check(const Spring& spring) {
        ball_number("balls", std::max(spring.a, spring.b));
        if (spring.a == spring.b) refuse("balls", "both ends are on one ball; name two");
        within("length", spring.length, 0);
        within("stiffness", spring.stiffness, 0);
        within("damping", spring.damping, 0);
        if (flaw_) return;
        const double mass = std::min(scene_.balls[spring.a].mass, scene_.balls[spring.b].mass);
        slow_enough("stiffness", std::sqrt(spring.stiffness / mass));
        slow_enough("damping", spring.damping / mass);
    }

    /// The exact solver follows a swing or a decay in about thirty ticks for each radian or e-folding.
    void slow_enough(const char* key, double rate) {
        if (rate * scene_.duration <= max_swings) return;
        refuse(key, fmt::format("it acts more than the limit of {:g} times over in the scene's duration; "
                                "lower it, or shorten the duration",
                                max_swings));
    }

    void check(const Shot& shot) {
        ball_number("ball", shot.ball);
        finite("velocity", shot.velocity);
        if (!shot.time) return;
        within("time", *shot.time, 0);
        if (*shot.time < last_shot_) refuse("time", "an earlier shot has a later time; list shots in order");
        last_shot_ = *shot.time;
    }

    void check(const Expectation& expect) {
        within("within", expect.within, 0);
        if (expect.balls.size() > scene_.balls.size()) {
            refuse("balls", "it lists more balls than the scene has");
        }
    }

    void check(const ExpectedBall& ball) {
        finite("position", ball.position.value_or(Vec2{}));
        finite("velocity", ball.velocity.value_or(Vec2{}));
    }

    void check_whole() {
        enter("");
        if (scene_.home) placed("home", *scene_.home);
        positive("duration", scene_.duration);
        if (scene_.duration > max_steps * scene_.physics.step) {
            refuse("duration", fmt::format("it is more than the limit of {:g} steps; shorten it, or lengthen "
                                           "physics.step",
                                           max_steps));
        }
    }

    void check_centres() {
        FixtureTree tree;
        tree.build(scene_);
        std::vector<Index> near;
        enter("balls");
        for (index_ = 0; index_ < scene_.balls.size() && !flaw_; ++*index_) {
            const Vec2 point = scene_.balls[*index_].position;
            tree.list({point, point}, near);
            for (const Index wall : near) {
                if (wall >= wall_count(scene_) || distance_to_wall(scene_, wall, point) > 0) continue;
                const Wall around = wall_of(scene_, wall);
                refuse("position",
                       fmt::format("the centre is inside {}[{}]; move it out", around.list, around.place));
            }
        }
    }

    void enter(std::string_view name) {
        part_ = name;
        index_.reset();
    }

    void part(std::string_view name, const auto& record) {
        enter(name);
        check(record);
    }

    void each(std::string_view name, const auto& list) {
        enter("");
        if (list.size() > max_list_length) {
            refuse(name, fmt::format("more than the limit of {}", max_list_length));
        }
        enter(name);
        for (index_ = 0; index_ < list.size() && !flaw_; ++*index_) check(list[*index_]);
    }

    void within(std::string_view key, double value, double least, double most = max_magnitude) {
        if (!(least <= value && value <= most)) refuse_range(key, value, least, most);
    }

    void positive(std::string_view key, double value) {
        if (value <= 0) refuse(key, fmt::format("must be above 0, not {}", value));
        within(key, value, min_magnitude);
    }

    void finite(std::string_view key, Vec2 v) {
        within(key, v.x, -max_magnitude);
        within(key, v.y, -max_magnitude);
    }

    void placed(std::string_view key, Vec2 point) {
        finite(key, point);
        if (scene_.bounds && !contains(*scene_.bounds, point)) {
            refuse(key, "it is outside bounds; move it in, or widen them");
        }
    }

    void near_enough(std::string_view key, Vec2 point, double radius) {
        if (reach(point) <= max_reach_in_radii * radius) return;
        refuse(key, fmt::format("a radius of {} is lost in rounding so far from the origin; move the scene "
                                "to within {:g} radii of it",
                                radius, max_reach_in_radii));
    }

    void ball_number(std::string_view key, Index ball) {
        if (ball < scene_.balls.size()) return;
        refuse(key,
               fmt::format("there is no ball {}; they are numbered 0 to {}", ball, scene_.balls.size() - 1));
    }

    void refuse_range(std::string_view key, double value, double least, double most) {
        refuse(key, fmt::format("must be from {:g} to {:g}, not {}", least, most, value));
    }

    void refuse(std::string_view key, std::string cause) {
        if (flaw_) return;
        const std::string index = index_ ? fmt::format("[{}]", *index_) : "";
        flaw_ = Flaw{fmt::format("{}{}{}{}", part_, index, part_.empty() ? "" : ".", key), std::move(cause)};
    }

    const Scene& scene_;
    std::string_view part_;
    std::optional<std::size_t> index_;
    double least_radius_ = infinity;
    double last_shot_ = 0;
    std::optional<Flaw> flaw_;
};

}  // namespace

std::optional<Flaw> find_flaw(const Scene& scene) { return FlawFinder(scene).find(); }

}  // namespace carom
