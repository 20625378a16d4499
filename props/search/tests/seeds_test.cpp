#include <carom/props/play.hpp>
#include <carom/props/search/batch/plan.hpp>

#include <gmock/gmock.h>

namespace carom {
namespace {

std::vector<std::uint64_t> seeds_of(SeedRange seeds, Shard shard) {
    const Plan plan{.families = {nullptr}, .seeds = seeds, .shard = shard};
    std::vector<std::uint64_t> played;
    for (std::uint64_t table = 0; table < plan.table_count(); ++table) played.push_back(plan.seed_of(table));
    return played;
}

TEST(Shards, EverySeedIsInExactlyOne) {
    for (const SeedRange seeds : {SeedRange{0, 0}, {1, 3}, {5, 200}, {max_seed - 40, max_seed}}) {
        for (const std::uint64_t count : {2, 7, 32}) {
            std::vector<std::uint64_t> all;
            for (std::uint64_t index = 1; index <= count; ++index) {
                for (const std::uint64_t seed : seeds_of(seeds, {index, count})) all.push_back(seed);
            }
            std::ranges::sort(all);
            EXPECT_EQ(all, seeds_of(seeds, {}));
        }
    }
}

TEST(Shards, EachGetsAShareOfTheReruns) {
    // Within four standard deviations of an even share.
    for (std::uint64_t index = 1; index <= 64; ++index) {
        const auto seeds = seeds_of({1, 100'000}, {index, 64});
        EXPECT_NEAR(double(std::count_if(seeds.begin(), seeds.end(), reruns_in_batch)), 25, 20);
    }
}

}  // namespace
}  // namespace carom
