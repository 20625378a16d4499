#pragma once

#include <carom/props/search/edit/demands.hpp>
#include <carom/props/search/shrink/controls.hpp>
#include <carom/props/search/shrink/shrink.hpp>

namespace carom {

/// An error of this many times its tolerance convinces a reader.
inline constexpr double plain_excess = 4;

/// The best failing scene so far. The passes propose simpler ones, and this alone decides on them.
class Shrinker {
  public:
    Shrinker(const Scene& scene, const Finding& finding, const Declaration& engine, const PlayScene& play,
             const ShrinkOptions& options);

    [[nodiscard]] const Scene& scene() const { return best_.scene; }
    [[nodiscard]] const Finding& finding() const { return best_.finding; }
    [[nodiscard]] const Shrunk& best() const { return best_; }
    [[nodiscard]] const Declaration& engine() const { return engine_; }
    [[nodiscard]] double step() const { return engine_.step.value_or(scene().physics.step); }
    [[nodiscard]] double max_speed() const { return limit_.speed; }
    [[nodiscard]] bool has_controls() const { return !controls_.empty(); }

    /// A game can't load other walls, and an escape means something only while the walls are there.
    [[nodiscard]] bool walls_are_fixed() const {
        return engine_.table.has_value() || finding().property == Property::escape;
    }

    [[nodiscard]] bool spent() const;

    /// Takes `candidate` as the best scene if it is new, fair to the engine, and fails the same property.
    bool attempt(Scene candidate);

    /// Attempts the best scene with one edit.
    template <class Edit>
    bool attempt_edit(const Edit& edit) {
        if (spent()) return false;
        Scene candidate = scene();
        edit(candidate);
        return attempt(std::move(candidate));
    }

    /// Plays a scene, unless it is unfair to the engine or the effort is spent.
    std::optional<Outcome> try_out(const Scene& scene, const PlayOptions& options);
    /// For a play that shows whatever is like the failure.
    [[nodiscard]] PlayOptions options_to_see_all() const;

    /// A candidate must fail by this many times its tolerance. Once it is set, places only change by a
    /// little.
    double least_excess = 0;

    /// The best scene, played up to `time` seconds.
    Outcome play_until(double time);

  private:
    Outcome play_counted(const Scene& scene, const PlayOptions& options);

    const Declaration& engine_;
    const PlayScene& play_;
    const ShrinkOptions& options_;
    PlayOptions play_options_;
    Shrunk best_;
    Demands limit_;
    Controls controls_;
    double effort_ = 0;
    int hangs_ = 0;
    bool is_first_ = false;  ///< In the best scene, no other finding of the property comes earlier.
};

// The passes. Each returns whether it made the scene simpler.

/// Ends the scene `slack` times as late as the failure.
bool end_after_failure(Shrinker& shrinker, double slack);
/// Looks for the moment of a failure that doesn't tell it, by halving the duration.
bool bisect_duration(Shrinker& shrinker);
bool start_before_failure(Shrinker& shrinker);
bool fold_first_shot(Shrinker& shrinker);

bool keep_only_the_guilty(Shrinker& shrinker);
/// For a finding that names no ball. It starts from the smallest scenes, because those that hold are quick
/// to play, while each one that hangs costs a timeout.
bool keep_one_or_two(Shrinker& shrinker);
bool drop_parts(Shrinker& shrinker);
/// For an escape: keeps the few walls nearest to the ball.
bool drop_far_walls(Shrinker& shrinker);

bool drop_features(Shrinker& shrinker);
bool move_to_origin(Shrinker& shrinker);
bool round_numbers(Shrinker& shrinker);

/// Makes a scene that fails by a hair fail clearly.
bool make_plain(Shrinker& shrinker);

}  // namespace carom
