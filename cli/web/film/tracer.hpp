#pragma once

#include <carom/cli/web/film/film.hpp>

#include <array>

namespace carom::web {

/// Adds samples to one ball's track, and drops each that a straight line between its neighbours replaces
/// (the "swinging door" method). The track's last key is always the newest sample.
class Tracer {
  public:
    /// Lines may miss a position by `blur` radii, and a velocity by that share of its speed.
    Tracer(double radius, double blur) : reach_(radius * blur), blur_(blur) {}

    /// Returns whether the track grew.
    bool add(Track& track, Key sample);

  private:
    /// The slopes with which a line from the last firm key passes all the samples since.
    struct Door {
        double low = -infinity;
        double high = infinity;
    };

    [[nodiscard]] bool same(const Key& a, const Key& b) const;
    bool line_passes(const Key& firm, const Key& last, const Key& next);

    double reach_;
    double blur_;
    std::array<Door, 4> doors_;
};

/// Ends the track's open stretch, if it has one.
void end_stretch(Track& track, Fate fate);

}  // namespace carom::web
