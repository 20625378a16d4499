#include <carom/core/broadphase/box_grid.hpp>
#include <carom/core/math/random.hpp>

#include <gtest/gtest.h>

#include <map>

namespace carom {
namespace {

struct Crowd {
    Vec2 middle;
    double spread;
    double widest;
    Index count;
};

/// Moves boxes about, and holds every search against a look at all of them. Returns the ids found in vain.
std::size_t shuffle_and_search(BoxGrid& grid, const Crowd& crowd) {
    grid.reset(crowd.count, 4);
    Random random(crowd.count);
    std::map<Index, Box> boxes;
    std::size_t in_vain = 0;
    for (int turn = 0; turn < 3000; ++turn) {
        const auto id = Index(random.integer(0, int(crowd.count) - 1));
        boxes.erase(id);
        // The grid fills, nearly empties, and fills again.
        if (random.chance(turn / 1000 == 1 ? 0.95 : 0.05)) {
            grid.erase(id);
            continue;
        }
        const Vec2 corner = random.point_in(grown({crowd.middle, crowd.middle}, crowd.spread));
        const Box box{corner, corner + Vec2{random.spread(1, crowd.widest), random.spread(1, crowd.widest)}};
        const auto listed = turn % 2 == 0 ? grid.move(id, box) : (grid.erase(id), grid.find(box));
        std::vector<int> times(crowd.count);
        for (const Index other : listed) ++times.at(other);
        for (Index other = 0; other < crowd.count; ++other) {
            const auto found = boxes.find(other);
            const bool meets = found != boxes.end() && meet(found->second, box);
            if (times[other] < int(meets) || times[other] > int(found != boxes.end())) {
                ADD_FAILURE() << "turn " << turn << " lists " << other << " " << times[other] << " times";
            }
            in_vain += times[other] - int(meets);
        }
        grid.put(id, boxes[id] = box);
    }
    return in_vain;
}

TEST(BoxGrid, FindsEachBoxThatMeetsOnceWhateverTheSizesAndPlaces) {
    BoxGrid grid;
    for (const Crowd& crowd :
         {Crowd{{}, 30, 4, 300}, Crowd{{}, 2, 4, 200}, Crowd{{}, 500, 600, 300},
          Crowd{{-3e12, 5e9}, 40, 30, 150}, Crowd{{}, 1e18, 1e18, 100}, Crowd{{}, 9, 9, 3}}) {
        shuffle_and_search(grid, crowd);
    }
}

TEST(BoxGrid, ListsFewBoxesThatDoNotMeet) {
    BoxGrid grid;
    EXPECT_LT(shuffle_and_search(grid, {{}, 30, 4, 300}), 1000U);
    EXPECT_LT(shuffle_and_search(grid, {{}, 1e6, 4, 300}), 1000U);
}

}  // namespace
}  // namespace carom
