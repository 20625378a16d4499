#pragma once

#include <carom/core/math/simd.hpp>
#include <carom/core/scene/scene.hpp>

namespace carom {

/// Fixtures are what never moves: boxes, then bars, then pockets.
inline Index fixture_count(const Scene& scene) { return wall_count(scene) + Index(scene.pockets.size()); }

constexpr Box extent_of(const Box& box) { return box; }
constexpr Box extent_of(const Bar& bar) { return grown(box_around(bar.from, bar.to), bar.radius); }
constexpr Box extent_of(const Pocket& pocket) {
    return grown({pocket.position, pocket.position}, pocket.radius);
}

inline Box fixture_extent(const Scene& scene, Index fixture) {
    if (fixture < scene.boxes.size()) return scene.boxes[fixture];
    if (fixture < wall_count(scene)) return extent_of(scene.bars[fixture - scene.boxes.size()]);
    return extent_of(scene.pockets[fixture - wall_count(scene)]);
}

/// Replaces `list` with what `make` gives for each fixture, in order.
template <class T, class Make>
void list_fixtures(const Scene& scene, std::vector<T>& list, const Make& make) {
    list.resize(fixture_count(scene));
    auto next = std::transform(scene.boxes.begin(), scene.boxes.end(), list.begin(), make);
    next = std::transform(scene.bars.begin(), scene.bars.end(), next, make);
    std::transform(scene.pockets.begin(), scene.pockets.end(), next, make);
}

inline void list_extents(const Scene& scene, std::vector<Box>& extents) {
    list_fixtures(scene, extents, [](const auto& fixture) { return extent_of(fixture); });
}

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
