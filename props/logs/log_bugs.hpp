#pragma once

#include <carom/props/logs/log_reader.hpp>
#include <carom/props/search/bugs/grouping.hpp>

namespace carom {

/// Sorts the findings of logs into bugs. With no engine to play again, nothing is shrunk or varied, so a bug
/// has no conditions; but a constant can still be measured.
class LogBugs {
  public:
    explicit LogBugs(Skips skip) : skip_(skip) {}

    /// Call for each finding of a scene, with a short log of the moments around it.
    void note(const Finding& finding, const std::string& moments);
    /// And then this.
    void add(const LoggedScene& logged, const Outcome& outcome);

    [[nodiscard]] std::vector<Bug> bugs();

  private:
    struct Evidence {
        std::string moments;
        EnumSet<Mechanism> alongside;
    };

    Skips skip_;
    Buckets buckets_;
    std::map<Signature, Evidence> evidence_;  ///< For the example of each bucket.
    std::uint64_t scenes_ = 0;
};

}  // namespace carom
