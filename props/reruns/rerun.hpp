#pragma once

#include <carom/props/reruns/playthrough.hpp>

#include <functional>
#include <utility>

namespace carom {

using EndState = std::optional<std::vector<BallState>>;

/// Plays a scene, or one like it, again: what `determinism`, `frame-rate` and `symmetry` share.
class Rerun {
  public:
    explicit Rerun(Playthrough& playthrough) : playthrough_(playthrough) {}

    void start(const PlayOptions& options) {
        options_ = {.pulse = options.pulse};
        is_recorded = options.recorder != nullptr;
        opening_played_ = false;
        deaths.clear();
    }

    /// The result lasts until the next call.
    const Outcome& play(const Scene& scene, Way way = Way::unjudged) {
        playthrough_.play(scene, options_, way, outcome_);
        for (const Property death : {Property::crash, Property::hang}) {
            if (const Finding* finding = find(outcome_, death)) deaths.push_back(*finding);
        }
        return outcome_;
    }

    /// Nothing if the run was cut short.
    EndState end_of(const Scene& scene, Way way = Way::unjudged) {
        const Outcome& outcome = play(scene, way);
        return playthrough_.cut_short() ? std::nullopt : EndState(outcome.balls);
    }

    /// The same for the scene's opening, which is played only once.
    const EndState& end_of_opening(const Scene& opening) {
        if (!std::exchange(opening_played_, true)) opening_end_ = end_of(opening);
        return opening_end_;
    }

    bool is_recorded = false;     ///< Whether the first run was.
    std::vector<Finding> deaths;  ///< The crashes and hangs since `start`.

    [[nodiscard]] const Playthrough& playthrough() const { return playthrough_; }

  private:
    Playthrough& playthrough_;
    PlayOptions options_;
    Outcome outcome_;
    EndState opening_end_;
    bool opening_played_ = false;
};

/// How two end states differ.
struct Difference {
    Index ball = 0;
    /// In scene units. A difference in velocity counts as the way that it makes in a quarter of a second.
    double size = 0;
    double distance = 0;  ///< Infinite if the ball sank in only one.
    double speed = 0;     ///< Of the difference in velocity.
};

/// "is 0.175 away, and its velocity differs by 600".
std::string in_words(const Difference& difference);

Difference difference_between(std::span<const BallState> a, std::span<const BallState> b);

/// Another way of playing a scene that must give the same end state.
struct Variation {
    /// Plays the scene in the other way. Returns the end state in the scene's own terms; nothing if that
    /// failed.
    std::function<EndState(const Scene&)> play;
    /// In scene units: a change in the start that the other way lawfully amounts to.
    double disturbance = 0;
    /// In scene units: a difference in the end that it lawfully makes.
    double slack = 0;
};

/// The scene's first moments, in which it has one lawful answer and chaos hasn't had time to act; nothing if
/// there are none. `first_crowd` is when contacts first came together in it.
std::optional<Scene> opening_of(const Scene& scene, double first_crowd, double dt);

/// A difference that the variation makes to the opening `scene`, and that chaos doesn't explain: it stays
/// when the start is disturbed in several ways, and is far larger than what those disturbances do themselves.
std::optional<Difference> lasting_difference(Rerun& rerun, const Scene& scene, const Variation& variation);

/// Gives the finding that was just made the other run's course, if someone wants to draw it.
void keep_other_run(Verdict& verdict, const Rerun& rerun, const Scene& scene, const Variation& variation);

/// In scene units: what rounding does to a position in this scene.
double rounding_in(const Scene& scene, const Declaration& engine);

/// In scene units: the gap across which the engine may bounce, by its slop or its skin.
double slop_in(const Scene& scene, const Declaration& engine);

Scene with_balls_reversed(Scene scene);

}  // namespace carom
