#pragma once

#include <carom/props/files/disk.hpp>
#include <carom/props/search/batch/plan.hpp>
#include <carom/props/search/batch/summary.hpp>

namespace carom {

/// Turns a run's failures into scene files.
class Evidence {
  public:
    /// Unless it `shrinks`, each bug keeps the table that it was found on.
    Evidence(const Plan& plan, std::filesystem::path out, bool shrinks)
        : plan_(plan), out_(std::move(out)), shrinks_(shrinks) {}

    /// Saves the table of each failure that has no file yet. Returns whether there was one.
    bool save_new(Summary& summary);

    /// Shrinks and varies the bucket's example. After an interrupt, it gives the table as it was dealt.
    [[nodiscard]] Diagnosis examine(const Bucket& bucket) const;

    void save(Bug& bug, std::string_view label);

  private:
    [[nodiscard]] Scene table_of(const std::string& family, std::uint64_t seed) const;
    std::string keep(const Scene& scene, std::string_view what, const std::string& family, std::uint64_t seed,
                     const std::string& note, std::string_view label = "");

    const Plan& plan_;
    std::filesystem::path out_;
    bool shrinks_;
    std::map<std::filesystem::path, KeptFile> files_;  ///< By the path that was wanted.
};

}  // namespace carom
