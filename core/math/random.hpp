#pragma once

#include <carom/core/math/box.hpp>

#include <cstdint>
#include <initializer_list>

namespace carom {

/// SplitMix64 (Steele, Lea and Flood 2014). The standard distributions differ between libraries, and
/// these give the same numbers everywhere.
class Random {
  public:
    /// Streams with different numbers are unrelated, also for neighbouring seeds.
    explicit constexpr Random(std::uint64_t seed, std::uint64_t stream = 0)
        : state_(scrambled(seed) ^ scrambled(~stream)) {}

    constexpr std::uint64_t next() { return scrambled(state_ += 0x9e3779b97f4a7c15); }

    /// Evenly from `low` up to `high`.
    constexpr double uniform(double low = 0, double high = 1) {
        return low + (high - low) * (double(std::int64_t(next() >> 11)) * 0x1p-53);
    }

    /// Both ends included.
    constexpr int integer(int low, int high) {
        return low + int(((next() >> 32) * std::uint64_t(high - low + 1)) >> 32);
    }

    constexpr bool chance(double probability) { return uniform() < probability; }
    constexpr double sign() { return chance(0.5) ? 1 : -1; }

    template <class T>
    constexpr T pick(std::initializer_list<T> choices) {
        return choices.begin()[integer(0, int(choices.size()) - 1)];
    }

    constexpr Vec2 point_in(const Box& box) {
        return {uniform(box.min.x, box.max.x), uniform(box.min.y, box.max.y)};
    }

    /// Evenly over the orders of magnitude from `low` to `high`, both above zero.
    double spread(double low, double high);

    Vec2 unit_vector();

  private:
    static constexpr std::uint64_t scrambled(std::uint64_t z) {
        z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
        z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
        return z ^ (z >> 31);
    }

    std::uint64_t state_;
};

}  // namespace carom
