#include <carom/core/math/random.hpp>

#include <carom/core/math/portable_math.hpp>

namespace carom {

double Random::spread(double low, double high) {
    return std::min(high, low * portable_exp(uniform() * portable_log(high / low)));
}

Vec2 Random::unit_vector() {
    // Rejection from a square needs no sine. Four tries in five succeed.
    while (true) {
        const Vec2 point = point_in({{-1, -1}, {1, 1}});
        const double size = length_squared(point);
        if (size <= 1 && size > 1e-4) return direction(point);
    }
}

}  // namespace carom
