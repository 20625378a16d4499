#pragma once

#include <carom/props/drive/driver.hpp>
#include <carom/props/observe/judge.hpp>

namespace carom {

enum class Way : std::uint8_t { judged, unjudged, ragged };

/// One scene played once: a driver's stream of motion, led into a judge.
class Playthrough {
  public:
    explicit Playthrough(Engine& engine) : engine_(engine), driver_(engine) {}

    /// Fills `outcome`, also when the engine fails.
    void play(const Scene& scene, const PlayOptions& options, Way way, Outcome& outcome);

    /// These tell of the latest scene.
    Judge judge;
    double dt = 0;  ///< Seconds in a frame.
    /// Whether its end state means nothing.
    [[nodiscard]] bool cut_short() const { return judge.is_done(); }

    [[nodiscard]] const Declaration& declaration() const { return engine_.declaration(); }
    [[nodiscard]] bool has_legs() const { return engine_.legs() != nullptr; }

  private:
    Engine& engine_;
    Driver driver_;
    std::vector<double> scratch_;
};

}  // namespace carom
