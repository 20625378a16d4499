#pragma once

#include <carom/props/drive/play_options.hpp>
#include <carom/props/engines/engine.hpp>
#include <carom/props/model/outcome.hpp>

#include <memory>

namespace carom {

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
