#pragma once

#include <carom/core/scene/scene.hpp>

#include <span>

namespace carom::exact {

/// Finds the shortest vector that satisfies some linear inequalities, by taking in one broken inequality
/// after another (Goldfarb and Idnani 1983). Unlike sweeping, it is as quick for a narrow wedge or very
/// unequal masses as for anything else; but it is dense, so it suits only a few dozen unknowns.
class ActiveSet {
  public:
    void reset(std::size_t unknowns);

    /// Adds the inequality `row · x >= least`, which counts as met within `slack`. Returns its row, of zeros,
    /// which the caller must make of unit length.
    std::span<double> add(double least, double slack);

    /// Returns false if the inequalities contradict each other.
    bool solve();

    [[nodiscard]] std::span<const double> solution() const { return x_; }
    /// The solution is the sum of the rows, each times its weight.
    [[nodiscard]] double weight(std::size_t inequality) const { return bounds_[inequality].weight; }

  private:
    struct Bound {
        double least = 0;
        double slack = 0;
        double weight = 0;
        bool active = false;
    };

    [[nodiscard]] std::span<const double> row(std::size_t inequality) const;
    [[nodiscard]] double shortfall(std::size_t inequality) const;
    [[nodiscard]] std::optional<std::size_t> most_broken() const;
    bool take_in(std::size_t inequality);
    /// Splits a row into `rest_`, square to all active rows, and `shares_` of the basis.
    void split(std::size_t inequality);
    /// Finds how fast each active weight must fall as that of the row just split rises, for its inequality to
    /// stay just met. Returns one more than the sum of their sizes.
    double find_rates();
    void activate(std::size_t inequality);
    void drop(std::size_t place);

    std::vector<double> rows_;
    std::vector<Bound> bounds_;
    std::vector<double> x_;
    std::vector<std::size_t> active_;
    std::vector<double> basis_;     ///< Orthonormal: one row for each active one.
    std::vector<double> triangle_;  ///< Active row k is the first k + 1 of the basis, in these shares.
    std::vector<double> rest_;
    std::vector<double> shares_;
    std::vector<double> rates_;
    std::vector<std::size_t> kept_;
};

}  // namespace carom::exact
