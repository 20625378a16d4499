#pragma once

#include <carom/props/files/disk.hpp>
#include <carom/props/search/batch/plan.hpp>
#include <carom/props/search/batch/summary.hpp>

namespace carom {

/// Turns a run's failures into scene files.
class Evidence {
  public:
    Evidence(const Plan& plan, std::filesystem::path out) : plan_(plan), out_(std::move(out)) {}

    /// Saves the table of each failure that has no file yet. Returns whether there was one.
    bool save_new(Summary& summary);

    /// Plays the failure's table again in a new process, and notes whether it repeats.
    void confirm(const std::string& family, Failure& failure) const;

    /// Replaces the failure's scene with the smallest one found.
    void shrink_scene(const std::string& family, Failure& failure);

  private:
    [[nodiscard]] Scene table_of(const std::string& family, std::uint64_t seed) const;
    std::string keep(Scene scene, std::string_view what, const std::string& family, std::uint64_t seed,
                     const std::string& note);

    const Plan& plan_;
    std::filesystem::path out_;
    std::map<std::filesystem::path, KeptFile> files_;  ///< By the path that was wanted.
};

}  // namespace carom
