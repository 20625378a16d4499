#include <carom/core/math/portable_math.hpp>

#include <carom/core/math/vec2.hpp>

#include <array>
#include <cstdint>
#include <cstring>

namespace carom {
namespace {

// ln 2 in two parts; the first has so few digits that its whole multiples are exact.
constexpr double ln2_high = 0x1.62e42feep-1;
constexpr double ln2_low = 0x1.a39ef35793c76p-33;
constexpr double root_two = 1.4142135623730951;

/// Sums the even and the odd powers apart, which halves the chain of dependent operations.
template <std::size_t Terms>
double polynomial(const std::array<double, Terms>& coefficients, double x) {
    static_assert(Terms % 2 == 0);
    double even = 0;
    double odd = 0;
    for (std::size_t i = Terms; i > 0; i -= 2) {
        even = even * (x * x) + coefficients[i - 2];
        odd = odd * (x * x) + coefficients[i - 1];
    }
    return even + x * odd;
}

/// Taylor's series, for |x| up to ln(2)/2.
double small_expm1(double x) {
    constexpr auto inverse_factorials = [] {
        std::array<double, 14> terms{};
        double factorial = 1;
        for (std::size_t i = 0; i < terms.size(); ++i) terms[i] = 1 / (factorial *= double(i + 1));
        return terms;
    }();
    return x * polynomial(inverse_factorials, x);
}

/// The series of 2 atanh(x / (2 + x)), for 1 + x between the roots of a half and of two.
double small_log1p(double x) {
    constexpr auto inverse_odds = [] {
        std::array<double, 12> terms{};
        for (std::size_t i = 0; i < terms.size(); ++i) terms[i] = 2 / double(2 * i + 1);
        return terms;
    }();
    const double z = x / (2 + x);
    return z * polynomial(inverse_odds, z * z);
}

/// For exponents of normal numbers.
double power_of_two(std::int64_t exponent) {
    const std::uint64_t bits = std::uint64_t(exponent + 1023) << 52;
    double power = 0;
    std::memcpy(&power, &bits, sizeof power);
    return power;
}

}  // namespace

double portable_exp(double x) {
    if (!(x > -708)) return 0;
    if (x > 709) return infinity;
    const auto twos = std::int64_t(x / ln2_high + (x < 0 ? -0.5 : 0.5));
    return (1 + small_expm1(x - double(twos) * ln2_high - double(twos) * ln2_low)) * power_of_two(twos);
}

double portable_expm1(double x) {
    if (x < -40) return -1;
    return std::abs(x) < 0.34 ? small_expm1(x) : portable_exp(x) - 1;
}

double portable_log(double x) {
    int twos = 0;
    double fraction = std::frexp(x, &twos);  // Exact, so the same everywhere.
    if (fraction < root_two / 2) {
        fraction *= 2;
        --twos;
    }
    return twos * ln2_high + (small_log1p(fraction - 1) + twos * ln2_low);
}

double portable_log1p(double x) { return std::abs(x) < 0.29 ? small_log1p(x) : portable_log(1 + x); }

}  // namespace carom
