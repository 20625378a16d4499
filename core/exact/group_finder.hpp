#pragma once

#include <carom/core/exact/contact_group.hpp>

namespace carom::exact {

/// Finds the groups that some balls are in.
class GroupFinder {
  public:
    /// Which touching contacts join a group.
    enum class Through : std::uint8_t { closing, all };

    /// Forgets which balls are in a group.
    void start(const World& world);
    /// Leaves the group without links if the ball is in an earlier one, or touches nothing.
    void find(World& world, Index ball, Through through, ContactGroup& group);

  private:
    struct Place {
        std::uint64_t round = 0;
        Index member = 0;
        bool listed = false;  ///< Its contacts have been looked at.
    };

    Index join(const World& world, Index ball, ContactGroup& group);

    std::uint64_t round_ = 0;
    std::vector<Place> places_;
};

}  // namespace carom::exact
