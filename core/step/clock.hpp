#pragma once

#include <cstdint>

namespace carom {

/// Turns any frame times into whole steps, and carries the rest over.
class FixedClock {
  public:
    explicit constexpr FixedClock(double step = 1.0 / 240) : step_(step) {}

    /// The number of steps that fall due in `seconds` more.
    constexpr std::uint64_t tick(double seconds) {
        if (seconds == step_) return 1;
        owed_ += seconds / step_;
        // Three frames of a third of a step make a step, although their sum may round to less.
        const auto steps = std::uint64_t(owed_ + 1e-6);
        owed_ -= double(steps);
        return steps;
    }

    /// Seconds in each of the steps.
    [[nodiscard]] constexpr double step() const { return step_; }

  private:
    double step_;
    double owed_ = 0;  ///< In steps.
};

}  // namespace carom
