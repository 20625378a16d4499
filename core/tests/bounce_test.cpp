#include <carom/core/bounce.hpp>

#include <gtest/gtest.h>

namespace carom {
namespace {

constexpr Box unit_box{{0, 0}, {2, 2}};

TEST(Bounce, TouchingIsNoContact) {
    EXPECT_FALSE(circle_contact({{0, 0}, 1}, {{3, 0}, 2}));
    EXPECT_FALSE(circle_rect_contact({{-1, 1}, 1}, unit_box));
}

TEST(Bounce, NormalPointsAtTheFirstCircle) {
    const Contact contact = circle_contact({{0, 4}, 3}, {{0, 0}, 2}).value();
    EXPECT_EQ(contact.normal, (Vec2{0, 1}));
    EXPECT_EQ(contact.depth, 1);
}

TEST(Bounce, OneCentreForBothPushesAlongX) {
    const Contact contact = circle_contact({{5, 5}, 3}, {{5, 5}, 2}).value();
    EXPECT_EQ(contact.normal, (Vec2{1, 0}));
    EXPECT_EQ(contact.depth, 5);
}

TEST(Bounce, CornerGivesASlantedNormal) {
    const Contact contact = circle_rect_contact({{5, 6}, 6}, unit_box).value();
    EXPECT_EQ(contact.normal, (Vec2{0.6, 0.8}));
    EXPECT_EQ(contact.depth, 1);
}

TEST(Bounce, CentreInABoxLeavesByTheNearestSide) {
    const auto exit = [](Vec2 centre) { return circle_rect_contact({centre, 1}, unit_box).value(); };
    EXPECT_EQ(exit({1, 1.75}).normal, (Vec2{0, 1}));
    EXPECT_EQ(exit({1, 1.75}).depth, 1.25);
    EXPECT_EQ(exit({1, 1}).normal, (Vec2{-1, 0}));
    EXPECT_EQ(exit({1.5, 0.5}).normal, (Vec2{1, 0}));
    EXPECT_EQ(exit({1, 0}).normal, (Vec2{0, -1}));
}

TEST(Bounce, ReflectScalesOnlyTheNormalPart) {
    EXPECT_EQ(reflect({3, -4}, {0, 1}, 0.5), (Vec2{3, 2}));
    EXPECT_EQ(reflect({3, 4}, {0, 1}, 0.5), (Vec2{3, 4}));
}

TEST(Bounce, InfiniteMassActsAsAWall) {
    const Rebound rebound = elastic_impact({{3, -4}, 2}, {{0, 0}, infinity}, {0, 1}, 0.5);
    EXPECT_EQ(rebound.a, (Vec2{3, 2}));
    EXPECT_EQ(rebound.b, (Vec2{0, 0}));
    EXPECT_EQ(elastic_impact({{0, -1}, infinity}, {{0, 1}, infinity}, {0, 1}).a, (Vec2{0, -1}));
}

}  // namespace
}  // namespace carom
