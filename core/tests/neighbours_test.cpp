#include <carom/core/broadphase/neighbours.hpp>
#include <carom/core/math/random.hpp>
#include <carom/core/scene/collider.hpp>

#include <gmock/gmock.h>

namespace carom {
namespace {

constexpr Box field{{-500, -500}, {500, 500}};

TEST(Neighbours, ListsExactlyTheFatBoxesThatMeetWhateverTheirSizes) {
    const Scene scene{.balls = std::vector<Ball>(300)};
    Neighbours neighbours;
    neighbours.reset(scene, 4);
    Random random(1);
    for (int move = 0; move < 3000; ++move) {
        const auto ball = Index(random.integer(0, 299));
        const Vec2 middle = random.point_in(field);
        const double reach = random.spread(1, random.chance(0.1) ? 400 : 20);
        random.chance(0.1) ? neighbours.remove(ball)
                           : neighbours.set_fat_box(ball, grown({middle, middle}, reach));
    }
    for (Index ball = 0; ball < 300; ++ball) {
        std::vector<Index> expected;
        for (Index other = 0; other < 300; ++other) {
            if (other != ball && meet(neighbours.fat_box_of(ball), neighbours.fat_box_of(other))) {
                expected.push_back(other);
            }
        }
        std::vector<Index> listed(neighbours.balls_near(ball).begin(), neighbours.balls_near(ball).end());
        std::ranges::sort(listed);
        EXPECT_EQ(listed, expected);
    }
}

TEST(FixtureTree, FindsEveryBarThatReachesIntoABoxAndFewOthers) {
    Scene scene{.balls = {{{}, 1}}};
    Random random(2);
    for (int i = 0; i < 200; ++i) scene.bars.push_back({random.point_in(field), random.point_in(field), 1});
    FixtureTree tree;
    tree.build(scene);
    std::size_t total = 0;
    for (int i = 0; i < 200; ++i) {
        const Vec2 point = random.point_in(field);
        std::vector<Index> found;
        tree.list(grown({point, point}, 5), found);
        total += found.size();
        for (Index bar = 0; bar < 200; ++bar) {
            if (length(offset_from(collider_of(scene, bar), point)) > 6) continue;
            EXPECT_THAT(found, testing::Contains(bar));
        }
    }
    EXPECT_LT(total, 200U * 20);
}

}  // namespace
}  // namespace carom
