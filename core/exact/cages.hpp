#pragma once

#include <carom/core/exact/world.hpp>

namespace carom::exact {

/// Sizes each ball's cage so that it has a handful of neighbours, whether in a crowd or in empty space.
class Cages {
  public:
    void load(World& world);
    /// Gives the ball a new cage around where it is now.
    void renew(World& world, Index ball);

  private:
    std::vector<double> margins_;  ///< Scene units between a ball and its cage.
};

/// How long the ball surely stays inside its cage, on a path that starts now.
double time_in_cage(const World& world, Index ball, const Path& path);

}  // namespace carom::exact
