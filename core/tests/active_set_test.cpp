#include <carom/core/exact/active_set.hpp>
#include <carom/core/math/random.hpp>

#include <gtest/gtest.h>

namespace carom::exact {
namespace {

struct HalfPlane {
    Vec2 normal;
    double least;
};

std::optional<Vec2> nearest_point_in(const std::vector<HalfPlane>& planes) {
    ActiveSet set;
    set.reset(2);
    for (const HalfPlane& plane : planes) {
        const auto row = set.add(plane.least, 1e-15);
        row[0] = plane.normal.x;
        row[1] = plane.normal.y;
    }
    if (!set.solve()) return std::nullopt;
    return Vec2{set.solution()[0], set.solution()[1]};
}

TEST(ActiveSet, NarrowWedgeIsAsEasyAsAWideOne) {
    for (const double slope : {1.0, 1e-3, 1e-9}) {
        const Vec2 side = direction({slope, 1});
        const Vec2 point = nearest_point_in({{side, 1}, {{side.x, -side.y}, 1}}).value();
        EXPECT_NEAR(point.x * side.x, 1, 1e-6);
        EXPECT_NEAR(point.y, 0, 1e-6);
    }
}

TEST(ActiveSet, FacingWallsCannotBothBeLeft) {
    EXPECT_FALSE(nearest_point_in({{{0, 1}, 1}, {{0, -1}, 0}}));
    EXPECT_EQ(nearest_point_in({{{0, 1}, 1}, {{0, -1}, -1}}), (Vec2{0, 1}));
}

TEST(ActiveSet, NoFootOrCornerOfAPolygonIsNearerThanItsAnswer) {
    Random random(1);
    for (int polygon = 0; polygon < 300; ++polygon) {
        const Vec2 inside = 5 * random.unit_vector();
        std::vector<HalfPlane> planes(7);
        for (HalfPlane& plane : planes) {
            plane.normal = random.unit_vector();
            plane.least = dot(plane.normal, inside) - random.uniform();
        }
        double nearest = infinity;
        const auto offer = [&](Vec2 point) {
            const auto holds = [&](const HalfPlane& plane) {
                return dot(plane.normal, point) > plane.least - 1e-9;
            };
            if (std::ranges::all_of(planes, holds)) nearest = std::min(nearest, length(point));
        };
        offer({});
        for (const HalfPlane& a : planes) {
            offer(a.least * a.normal);
            for (const HalfPlane& b : planes) {
                offer(perpendicular(b.least * a.normal - a.least * b.normal) / cross(a.normal, b.normal));
            }
        }
        EXPECT_NEAR(length(nearest_point_in(planes).value()), nearest, 1e-8) << polygon;
    }
}

}  // namespace
}  // namespace carom::exact
