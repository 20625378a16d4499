#pragma once

#include <carom/props/play.hpp>

namespace carom {

/// The built-in solvers, as witnesses that a smaller scene is still fair. Without them, dropping the wall
/// that a ball went through would leave an `escape` that every engine fails.
class Controls {
  public:
    /// Takes the solvers that keep `property` on `original`. `step` speaks for a continuous engine only
    /// where `exact` can't.
    Controls(const Scene& original, Property property, const Declaration& engine, PlayOptions options);

    [[nodiscard]] bool empty() const { return controls_.empty(); }

    /// Whether no solver fails a property on `scene` that it kept on the original.
    bool hold(const Scene& scene);

  private:
    struct Control {
        std::unique_ptr<Engine> engine;
        std::unique_ptr<Player> player;
        Properties excused;
    };

    Properties failures(Control& control, Scene scene);

    std::vector<Control> controls_;
    std::optional<double> step_;
    PlayOptions options_;
};

}  // namespace carom
