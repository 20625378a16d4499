#pragma once

#include <carom/core/math/simd.hpp>
#include <carom/core/scene/wall.hpp>

namespace carom {

/// Finds the fixtures near a box, in time that grows with the logarithm of their number.
class FixtureTree {
  public:
    void build(const Scene& scene);

    /// Replaces `found` with the fixtures that reach into `box`, and maybe others close by, in rising order.
    void list(const Box& box, std::vector<Index>& found) const {
        found.clear();
        if (!is_clear(box)) search(box, found);
    }

    /// A quick proof, for most boxes in the open part of a scene, that no fixture reaches into them.
    [[nodiscard]] bool is_clear(const Box& box) const { return count_inside(box, clearing_) != 0; }

  private:
    /// Nodes lie in depth-first order.
    struct Node {
        Box extent;
        Index fixture = no_index;  ///< Only a leaf has one.
        Index next = 0;            ///< The first node that is not below this one.
    };

    void search(const Box& box, std::vector<Index>& found) const;
    void add_leaves(const Scene& scene, Index fixture);
    void add_subtree(std::size_t first, std::size_t last);

    Box clearing_;
    std::vector<Node> leaves_;
    std::vector<Node> nodes_;
};

}  // namespace carom
