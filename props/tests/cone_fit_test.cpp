#include <carom/core/math/random.hpp>
#include <carom/props/geometry/cone_fit.hpp>

#include <gtest/gtest.h>

namespace carom {
namespace {

TEST(ConeFit, RaysOnlyPush) {
    ConeFit fit;
    fit.rays = {{0, 0, {1, 0}}, {0, 0, {0, 1}}};
    fit.wanted = {{3, -4}};
    EXPECT_DOUBLE_EQ(fit.solve(0).value(), 4);
    EXPECT_DOUBLE_EQ(fit.rays[0].size, 3);
    EXPECT_EQ(fit.rays[1].size, 0);
}

TEST(ConeFit, AnySumOfRaysIsFoundAgainThoughTheyRepeatOrOppose) {
    Random random(1, 0);
    for (int trial = 0; trial < 500; ++trial) {
        ConeFit fit;
        const int bodies = random.integer(2, 12);
        fit.wanted.resize(bodies);
        for (int i = random.integer(1, 40); i > 0; --i) {
            const auto a = Index(random.integer(0, bodies - 2));
            const Vec2 normal =
                std::sqrt(0.5) * (random.chance(0.3) ? Vec2{random.sign(), 0} : random.unit_vector());
            fit.rays.push_back({a, a + 1, normal, -normal});
            const double size = random.chance(0.5) ? 0 : random.uniform(0, 100);
            fit.wanted[a] += size * normal;
            fit.wanted[a + 1] -= size * normal;
        }
        EXPECT_LE(fit.solve(1e-4).value_or(infinity), 1e-4) << trial;
        // No such ray changes the sum over the bodies.
        for (Vec2& part : fit.wanted) part.x += 1;
        EXPECT_NEAR(fit.solve(0).value_or(infinity), std::sqrt(bodies), 1e-3) << trial;
    }
}

}  // namespace
}  // namespace carom
