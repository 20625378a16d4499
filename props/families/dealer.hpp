#pragma once

#include <carom/core/math/random.hpp>
#include <carom/props/engines/fair_limits.hpp>
#include <carom/props/families/family.hpp>

namespace carom {

/// Builds one table for a family, and keeps it within what the engine declares. Whatever the engine lacks is
/// left out without a word; on a given table, so is every change to the walls, the physics or the kinds of
/// ball. A call that can't place a ball returns nothing, and the family makes do with fewer.
class Dealer {
  public:
    Dealer(Random numbers, std::uint64_t seed, const Brief& brief, Scene& scene);

    Random random;

    [[nodiscard]] std::uint64_t seed() const { return seed_; }
    [[nodiscard]] Scene& scene() { return scene_; }
    [[nodiscard]] Ball& ball(Index index) { return scene_.balls[index]; }
    /// Whether the family lays out the table itself.
    [[nodiscard]] bool builds() const { return given_ == nullptr; }
    [[nodiscard]] bool can(Feature feature) const { return builds() && engine_.supports.has(feature); }
    [[nodiscard]] bool continuous() const { return engine_.supports.has(Feature::continuous); }
    [[nodiscard]] bool is_exact() const { return engine_.exact; }
    [[nodiscard]] bool takes_overlaps() const { return engine_.overlapping_starts; }
    /// The table that it didn't build; null if it builds.
    [[nodiscard]] const Scene* given() const { return given_; }
    /// False for a spare ball of a given table, which is parked off it.
    [[nodiscard]] bool is_inside(Vec2 place) const { return !inside_ || contains(*inside_, place); }
    /// Seconds in a frame of the table as it stands.
    [[nodiscard]] double frame() const { return step_of(scene_, engine_); }
    [[nodiscard]] Index most_balls() const { return most_balls_; }
    /// The fastest shot, in scene units per second.
    [[nodiscard]] double top_speed() const { return engine_.max_speed; }
    /// How far from the origin the engine's rounding is still a small part of a ball.
    [[nodiscard]] double farthest() const { return std::clamp(0.1 / engine_.tolerance.precision, 1e3, 1e9); }
    /// Scales forces, so that they don't drive a ball past the top speed of an engine that has a low one.
    [[nodiscard]] double force_scale() const {
        return square(std::min(1.0, top_speed() / default_max_speed));
    }

    // The table.

    /// Four walls around a floor from the origin to `size`, with bounds at their outer faces.
    void room(Vec2 size, double thickness = 40);
    /// Where `scatter` puts balls.
    void set_floor(const Box& floor) { floor_ = floor; }
    [[nodiscard]] const Box& floor() const { return floor_; }
    void box(const Box& box);
    void bar(const Bar& bar);
    void pocket(const Pocket& pocket);
    /// A box or a bar somewhere on the floor, too thick for an ordinary stepping engine to jump.
    void obstacle();

    // These take braces, in which random numbers are drawn in order. The order of a call's arguments is the
    // compiler's choice.
    struct Restitutions {
        double ball;
        double wall;
    };
    struct Losses {
        double drag;
        double deceleration;
        double stop_speed;
    };
    struct Kinds {
        double least_radius;
        double most_radius;
        double mass_ratio = 1;
    };

    void restitutions(const Restitutions& values);
    /// Often the edge values 1 and 0.
    void any_restitutions();
    void friction(const Losses& losses);
    void gravity(Vec2 acceleration);
    void thrust(Index ball, Vec2 acceleration);
    /// Joins two balls with a spring that swings slowly enough for any stepping engine.
    void spring(Index a, Index b);
    /// Returns the step that the table has now, which is the engine's if it has only one.
    double step(double seconds) { return scene_.physics.step = engine_.step.value_or(seconds); }
    void last(double seconds) { scene_.duration = seconds; }

    // The balls.

    /// Later balls have radii in this range, and masses up to `mass_ratio` apart.
    void kinds(Kinds wanted);
    /// Equal balls half of the time; otherwise as unlike as the engine allows.
    void any_kinds();
    /// The next ball's radius and mass.
    Ball kind();

    /// Adds the ball if it is clear of everything, or no deeper in anything than `overlap` times the smaller
    /// radius.
    std::optional<Index> place(const Ball& ball, double overlap = 0);
    /// Adds a ball at rest anywhere.
    std::optional<Index> scatter();
    void scatter(int count);
    /// Adds a ball at rest, `gap` away from another in the unit direction `towards`.
    std::optional<Index> beside(Index anchor, Vec2 towards, double gap);

    struct Landing {
        Vec2 position;
        Vec2 normal;
    };

    /// Where a ball that rolls on from a free spot first touches a wall; nothing if a pocket or no wall
    /// comes.
    [[nodiscard]] std::optional<Landing> slide(Vec2 from, Vec2 towards, double radius) const;
    /// Adds a ball at rest, `gap` away from some wall. Gives the wall's normal.
    std::optional<Landing> by_a_wall(double gap);

    // The shots.

    /// A speed for the table's main shot: the top speed itself one time in four.
    double shot_speed();
    /// Starts a ball at no more than the top speed.
    void launch(Index ball, Vec2 velocity);
    /// Gives each ball that is at rest a random velocity, of up to `share` of the top speed, with this
    /// chance.
    void stir(double share, double chance = 1);
    /// Zero, or a length of either sign near the limits of rounding.
    double hair();
    /// Along an axis or a diagonal, or else anywhere.
    Vec2 telling_direction();

    /// Sets the engine's step, and makes sure that there is a ball and that something happens.
    void finish();

  private:
    [[nodiscard]] bool fits(const Ball& ball, double overlap) const;
    [[nodiscard]] Vec2 any_spot(double radius);

    std::uint64_t seed_;
    const Declaration& engine_;
    const Scene* given_;
    Scene& scene_;
    Index most_balls_;
    Box floor_;
    std::optional<Box> inside_;  ///< A given ball beyond this is a spare, parked off the table.
    Kinds kinds_{12, 12};
};

}  // namespace carom
