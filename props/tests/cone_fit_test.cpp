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
    // The fit puts a cost of 1e-9 on size.
    EXPECT_NEAR(fit.rays[0].size, 3, 4e-9);
    EXPECT_EQ(fit.rays[1].size, 0);
}

TEST(ConeFit, MostThatARayCanBearIsWhatTheOthersCanLeaveToIt) {
    ConeFit fit;
    fit.wanted = {{3, 4}};
    fit.rays = {{0, 0, {1, 0}}, {0, 0, {0, 1}}, {.on_a = {0.8, 0.6}, .weight = 2}};
    EXPECT_GE(fit.most(0.01), 2 * 3.01 / 0.8);
    EXPECT_LE(fit.most(0.01), 2 * 3.02 / 0.8);
    fit.rays.push_back({0, 0, {-0.8, -0.6}});
    EXPECT_EQ(fit.most(0.01), infinity);
}

TEST(ConeFit, AnySumOfRaysIsFoundAgainThoughTheyRepeatOrOppose) {
    Random random(1, 0);
    for (int trial = 0; trial < 500; ++trial) {
        ConeFit fit;
        const int bodies = random.integer(2, 12);
        fit.wanted.resize(bodies);
        double weighed = 0;
        for (int i = random.integer(1, 40); i > 0; --i) {
            const auto a = Index(random.integer(0, bodies - 2));
            const Vec2 normal =
                std::sqrt(0.5) * (random.chance(0.3) ? Vec2{random.sign(), 0} : random.unit_vector());
            fit.rays.push_back({a, a + 1, normal, -normal});
            const double size = random.chance(0.5) ? 0 : random.uniform(0, 100);
            fit.rays.back().weight = random.uniform();
            weighed += size * fit.rays.back().weight;
            fit.wanted[a] += size * normal;
            fit.wanted[a + 1] -= size * normal;
        }
        EXPECT_LE(fit.solve(1e-4).value_or(infinity), 1e-4) << trial;
        EXPECT_GE(fit.most(0.1), weighed) << trial;
        // No such ray changes the sum over the bodies.
        for (Vec2& part : fit.wanted) part.x += 1;
        EXPECT_NEAR(fit.solve(0).value_or(infinity), std::sqrt(bodies), 1e-3) << trial;
    }
}

}  // namespace
}  // namespace carom
