#include <carom/core/math/portable_math.hpp>
#include <carom/core/math/random.hpp>
#include <carom/core/step/clock.hpp>

#include <gtest/gtest.h>

namespace carom {
namespace {

TEST(PortableMath, AgreesWithTheLibraryToAFewUnitsInTheLastPlace) {
    Random random(1);
    for (int i = 0; i < 10000; ++i) {
        const double size = random.spread(1e-18, 700);
        const double x = random.sign() * size;
        EXPECT_NEAR(portable_exp(x) / std::exp(x), 1, 1e-15) << x;
        EXPECT_NEAR(portable_expm1(x) / std::expm1(x), 1, 1e-15) << x;
        EXPECT_NEAR(portable_log(size) / std::log(size), 1, 1e-15) << size;
        EXPECT_NEAR(portable_log1p(size) / std::log1p(size), 1, 1e-15) << size;
    }
}

TEST(Random, IntegersIncludeBothEndsEvenly) {
    Random random(3);
    std::array<int, 4> counts{};
    for (int i = 0; i < 40000; ++i) ++counts.at(random.integer(-1, 2) + 1);
    for (const int count : counts) EXPECT_NEAR(count, 10000, 400);
}

TEST(Random, NeighbouringSeedsAndStreamsDiffer) {
    EXPECT_EQ(Random(1, 2).next(), Random(1, 2).next());
    EXPECT_NE(Random(1, 2).next(), Random(2, 2).next());
    EXPECT_NE(Random(1, 2).next(), Random(1, 3).next());
    EXPECT_NE(Random(1, 2).next(), Random(2, 1).next());
}

TEST(FixedClock, CarriesPartsOfAStepOver) {
    FixedClock clock(0.01);
    EXPECT_EQ(clock.tick(0.004), 0U);
    EXPECT_EQ(clock.tick(0.004), 0U);
    EXPECT_EQ(clock.tick(0.024), 3U);
    std::uint64_t steps = 0;
    for (int frame = 0; frame < 3000; ++frame) steps += clock.tick(0.01 / 3);
    EXPECT_EQ(steps, 1000U);
}

}  // namespace
}  // namespace carom
