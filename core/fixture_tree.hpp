#pragma once

#include <carom/core/scene.hpp>

namespace carom {

/// Fixtures are what never moves: boxes, then bars, then pockets.
inline Index fixture_count(const Scene& scene) { return wall_count(scene) + Index(scene.pockets.size()); }

inline Box fixture_extent(const Scene& scene, Index fixture) {
    if (fixture < scene.boxes.size()) return scene.boxes[fixture];
    if (fixture < wall_count(scene)) {
        const Bar& bar = scene.bars[fixture - scene.boxes.size()];
        return grown(box_around(bar.from, bar.to), bar.radius);
    }
    const Pocket& pocket = scene.pockets[fixture - wall_count(scene)];
    return grown({pocket.position, pocket.position}, pocket.radius);
}

/// Finds the fixtures near a box, in time that grows with the logarithm of their number.
class FixtureTree {
  public:
    void build(const Scene& scene);

    /// Calls `visit(fixture)` at least once for each fixture that reaches into `box`, and maybe for others
    /// close by.
    template <class Visit>
    void query(const Box& box, Visit&& visit) const {
        for (std::size_t at = 0; at < nodes_.size();) {
            const Node& node = nodes_[at];
            const bool hit = meet(node.extent, box);
            if (hit && node.fixture != no_index) visit(node.fixture);
            at = hit ? at + 1 : node.next;
        }
    }

  private:
    /// Nodes lie in depth-first order.
    struct Node {
        Box extent;
        Index fixture = no_index;  ///< Only a leaf has one.
        Index next = 0;            ///< The first node that is not below this one.
    };

    void add_leaves(const Scene& scene, Index fixture);
    void add_subtree(std::size_t first, std::size_t last);

    std::vector<Node> leaves_;
    std::vector<Node> nodes_;
};

}  // namespace carom
