#pragma once

#include <carom/core/scene/scene.hpp>

#include <array>

namespace carom {

/// Finds the sum of given rays, each taken zero or more times, that comes nearest to a wanted point:
/// non-negative least squares, by the active set of Lawson and Hanson (1974). A point is one vector for each
/// of some bodies.
class ConeFit {
  public:
    /// Of length 1. It is zero but at two bodies, or at one with `on_b` zero.
    struct Ray {
        Index a = 0;
        Index b = 0;
        Vec2 on_a;
        Vec2 on_b;
        double size = 0;    ///< The answer.
        double weight = 0;  ///< For `most`; zero or more.
    };

    std::vector<Vec2> wanted;
    std::vector<Ray> rays;

    /// Returns the distance that is left, and stops early once that is `near_enough`. Nothing if the answer
    /// takes too many rays, or rounding hides it.
    std::optional<double> solve(double near_enough);

    /// A bound on the sum of sizes times weights, over all answers that come `within` this distance.
    /// Infinity if rays that cancel leave it open, or it can't be worked out. It spoils the sizes.
    double most(double within);

  private:
    static constexpr std::size_t most_active = 96;

    std::optional<double> settle(double near_enough, double reward);
    bool factor_from(std::size_t first);
    bool descend(double reward);
    double measure_rest();

    std::vector<Vec2> rest_;
    std::vector<std::size_t> active_;
    /// The rows of the Cholesky factor of the active rays' products.
    std::vector<std::array<double, most_active>> lower_;
    std::array<double, most_active> best_{};
};

}  // namespace carom
