#include <carom/props/process/cores.hpp>

#include <sched.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <string>

namespace carom {
namespace {

namespace fs = std::filesystem;

/// Lowers `cores` to the quota of one control group, of version 2 or 1. Without one it is "max", or -1.
void obey_quota(const fs::path& group, double& cores) {
    double quota = 0;
    double period = 0;
    if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
        std::ifstream(group / "cpu.cfs_quota_us") >> quota;
        std::ifstream(group / "cpu.cfs_period_us") >> period;
    }
    if (quota > 0 && period > 0) cores = std::min(cores, std::ceil(quota / period));
}

}  // namespace

unsigned usable_cores(const fs::path& root) {
    cpu_set_t allowed;
    double cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
    std::ifstream groups(root / "proc/self/cgroup");
    // Each line is "ID:CONTROLLERS:PATH", and version 2 names no controllers.
    for (std::string id, controllers, path; std::getline(groups, id, ':') &&
                                            std::getline(groups, controllers, ':') &&
                                            std::getline(groups, path);) {
        // Every group above counts too, and a container may see its own as the top.
        fs::path group = root / "sys/fs/cgroup" / controllers;
        obey_quota(group, cores);
        for (const fs::path& part : fs::path(path).relative_path()) obey_quota(group /= part, cores);
    }
    return unsigned(cores);
}

}  // namespace carom
