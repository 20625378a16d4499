#pragma once

#include <carom/props/engines/engine.hpp>
#include <carom/props/model/outcome.hpp>

#include <atomic>
#include <memory>
#include <span>

namespace carom {

/// Sees the motion of a scene's first run, in order. An engine shows either legs or frames.
class Recorder {
  public:
    virtual ~Recorder() = default;

    virtual void legs(const Motion& motion) = 0;
    /// Also called for the starting state, at time 0.
    virtual void frame(double time, std::span<const BallState> balls) = 0;
    virtual void shot(double time, Index ball, const BallState& state) = 0;
};

struct PlayOptions {
    Properties skip;
    bool rerun = true;  ///< Whether to run the checks that play the scene again.
    /// Ends the scene once this property has failed, for a caller that wants to know nothing else.
    std::optional<Property> stop_at;
    Recorder* recorder = nullptr;
    /// Ends the scene after about this many legs, for a search that would rather try another scene. While
    /// time stands still it goes on, so that a hang is still found.
    std::uint64_t most_legs = ~std::uint64_t{0};
    /// Counted up whenever the engine answers, so that another process can tell slow from hung.
    std::atomic<std::uint64_t>* pulse = nullptr;
};

/// Plays scenes on one engine under the checks, and keeps its memory from one to the next.
class Player {
  public:
    explicit Player(Engine& engine);
    ~Player();

    /// The scene must be valid and playable on the engine. The result lasts until the next call.
    const Outcome& play(const Scene& scene, const PlayOptions& options = {});

  private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

/// Plays one scene on one engine and returns its findings.
inline Outcome play(const Scene& scene, Engine& engine, const PlayOptions& options = {}) {
    return Player(engine).play(scene, options);
}

/// Which tables of a batch get the checks that rerun a scene: every 4th up to seed 256, so that a short run
/// has some, and every 64th after that.
constexpr bool reruns_in_batch(std::uint64_t seed) { return seed % (seed <= 256 ? 4 : 64) == 1; }

}  // namespace carom
