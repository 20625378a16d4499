#include <carom/core/broadphase/fixture_tree.hpp>

namespace carom {
namespace {

constexpr std::size_t few_leaves = 12;

/// A large box among the balls that no fixture meets. Each fixture cuts off the side that loses least.
Box clearing_in(const Scene& scene) {
    Box balls{{infinity, infinity}, {-infinity, -infinity}};
    for (const Ball& ball : scene.balls) {
        balls = joined(balls, grown({ball.position, ball.position}, ball.radius));
    }
    const auto worth = [&](const Box& box) {
        const Vec2 sides = upper(lower(box.max, balls.max) - upper(box.min, balls.min), {});
        return sides.x * sides.y;
    };
    Box clearing{{-infinity, -infinity}, {infinity, infinity}};
    for (Index fixture = 0; fixture < fixture_count(scene); ++fixture) {
        const Box extent = fixture_extent(scene, fixture);
        if (!meet(extent, clearing)) continue;
        const auto [min, max] = clearing;
        clearing = std::max({Box{min, {extent.min.x, max.y}}, Box{min, {max.x, extent.min.y}},
                             Box{{extent.max.x, min.y}, max}, Box{{min.x, extent.max.y}, max}},
                            [&](const Box& a, const Box& b) { return worth(a) < worth(b); });
    }
    return clearing;
}

}  // namespace

void FixtureTree::build(const Scene& scene) {
    clearing_ = clearing_in(scene);
    leaves_.clear();
    nodes_.clear();
    for (Index fixture = 0; fixture < fixture_count(scene); ++fixture) add_leaves(scene, fixture);
    add_subtree(0, leaves_.size());
}

void FixtureTree::search(const Box& box, std::vector<Index>& found) const {
    for (std::size_t at = 0; at < nodes_.size();) {
        const Node& node = nodes_[at];
        const bool hit = count_meeting(node.extent, box) != 0;
        if (hit && node.fixture != no_index) found.push_back(node.fixture);
        at = hit ? at + 1 : node.next;
    }
    if (found.size() < 2) return;
    // The tree's order depends on the standard library, and must not reach the bits.
    std::ranges::sort(found);
    found.erase(std::ranges::unique(found).begin(), found.end());
}

void FixtureTree::add_leaves(const Scene& scene, Index fixture) {
    const Shape bar = shape_of(scene, fixture_id(scene, fixture));
    if (bar.rectangle || fixture_count(scene) <= few_leaves) {
        return leaves_.push_back({extent_of(bar), fixture});
    }
    // The box around a long slanted bar is mostly empty, so the bar goes in as pieces.
    const Vec2 along = bar.to - bar.from;
    const double piece_width = 16 * (bar.radius + (scene.balls.empty() ? 1 : scene.balls.front().radius));
    const double most = std::clamp(0x1p20 / double(fixture_count(scene)), 1.0, 256.0);
    const int pieces = int(std::min(most, 1 + std::min(std::abs(along.x), std::abs(along.y)) / piece_width));
    const auto point = [&](int piece) { return bar.from + double(piece) / pieces * along; };
    for (int piece = 0; piece < pieces; ++piece) {
        leaves_.push_back({grown(box_around(point(piece), point(piece + 1)), bar.radius), fixture});
    }
}

void FixtureTree::add_subtree(std::size_t first, std::size_t last) {
    if (last - first <= few_leaves) {
        for (std::size_t i = first; i < last; ++i) {
            nodes_.push_back({leaves_[i].extent, leaves_[i].fixture, Index(nodes_.size() + 1)});
        }
        return;
    }
    Box extent = leaves_[first].extent;
    Box centres{centre(extent), centre(extent)};
    for (std::size_t i = first; i < last; ++i) {
        extent = joined(extent, leaves_[i].extent);
        centres = joined(centres, {centre(leaves_[i].extent), centre(leaves_[i].extent)});
    }
    const bool wide = size(centres).x > size(centres).y;
    const auto key = [wide](const Node& leaf) {
        return wide ? centre(leaf.extent).x : centre(leaf.extent).y;
    };
    const std::size_t middle = (first + last) / 2;
    std::nth_element(leaves_.data() + first, leaves_.data() + middle, leaves_.data() + last,
                     [&](const Node& a, const Node& b) { return key(a) < key(b); });
    const std::size_t parent = nodes_.size();
    nodes_.push_back({extent});
    add_subtree(first, middle);
    add_subtree(middle, last);
    nodes_[parent].next = Index(nodes_.size());
}

}  // namespace carom
