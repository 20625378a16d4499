// my_test.cpp
#include <carom/props/search/check_engine.hpp>
#include <gtest/gtest.h>

#include "my_engine.hpp"

TEST(MyEngine, KeepsTheLawsOfMotion) {
    MyEngine engine;
    const carom::EngineReport report = carom::check_engine(engine);
    EXPECT_TRUE(report.passed()) << report;
}
