#include <carom/props/files/disk.hpp>
#include <carom/props/process/cores.hpp>

#include <gtest/gtest.h>
#include <unistd.h>

#include <map>

namespace carom {
namespace {

unsigned cores_with(const std::map<std::string, std::string>& files) {
    const auto root = std::filesystem::path(testing::TempDir()) / ("carom-cores-" + std::to_string(getpid()));
    for (const auto& [name, text] : files) write_file(root / name, text);
    const unsigned cores = usable_cores(root);
    std::filesystem::remove_all(root);
    return cores;
}

TEST(Cores, AQuotaCountsWhereverItIsSet) {
    if (cores_with({}) < 2) GTEST_SKIP() << "One core can't be made fewer.";
    EXPECT_EQ(cores_with({{"proc/self/cgroup", "0::/\n"}, {"sys/fs/cgroup/cpu.max", "50000 100000\n"}}), 1);
    EXPECT_EQ(cores_with({{"proc/self/cgroup", "0::/pod/job\n"},
                          {"sys/fs/cgroup/pod/cpu.max", "100000 100000\n"},
                          {"sys/fs/cgroup/pod/job/cpu.max", "max 100000\n"}}),
              1);
    EXPECT_EQ(cores_with({{"proc/self/cgroup", "5:memory:/docker/1\n3:cpu,cpuacct:/docker/1\n"},
                          {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "100000\n"},
                          {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n"}}),
              1);
}

TEST(Cores, APartOfACoreCountsAndNoQuotaLeavesThemAll) {
    const unsigned all = cores_with({});
    const auto with_quota = [](const char* text) {
        return cores_with({{"proc/self/cgroup", "0::/\n"}, {"sys/fs/cgroup/cpu.max", text}});
    };
    EXPECT_EQ(with_quota("max 100000\n"), all);
    EXPECT_EQ(with_quota("150000 100000\n"), std::min(all, 2U));
}

}  // namespace
}  // namespace carom
