#pragma once

#include <carom/core/scene.hpp>

#include <bit>

namespace carom::exact {

/// Orders one time for each ball: a tournament tree, whose updates have no branch to mispredict.
class EventQueue {
  public:
    /// Every time starts at infinity.
    void reset(Index balls) {
        first_leaf_ = std::bit_ceil(std::max(balls, Index{2}));
        nodes_.assign(2 * std::size_t{first_leaf_}, {key_of(infinity), 0});
    }

    /// For times of zero or more.
    void set(Index ball, double time) {
        Node best{key_of(time), ball};
        for (Index at = first_leaf_ + ball; at > 1; at /= 2) {
            nodes_[at] = best;
            const Node rival = nodes_[at ^ 1];
            // Masks, because compilers turn a choice back into a branch.
            // Keys have no sign bit, so their difference has one only if the rival is earlier.
            const std::uint64_t lead = rival.key - best.key;
            const auto lost = std::uint64_t(std::int64_t(lead) >> 63);
            best.ball ^= Index(lost) & (best.ball ^ rival.ball);
            best.key += lost & lead;
        }
        nodes_[1] = best;
    }

    [[nodiscard]] Index first_ball() const { return nodes_[1].ball; }
    [[nodiscard]] double first_time() const { return time_of(nodes_[1].key); }

    /// The earliest time of any ball but these two, which may be the same.
    [[nodiscard]] double first_time_besides(Index first, Index second) const {
        std::uint64_t key = key_of(infinity);
        for (Index a = first_leaf_ + first, b = first_leaf_ + second; a > 1; a /= 2, b /= 2) {
            // Where the two ways up join, each is the other's rival.
            const std::uint64_t rivals = std::min(nodes_[a ^ 1].key, nodes_[b ^ 1].key);
            key = std::min(key, rivals | -std::uint64_t((a ^ 1) == b));
        }
        return time_of(key);
    }

    /// Appends the balls whose times are at most `limit`.
    void collect(double limit, std::vector<Index>& balls, Index at = 1) const {
        if (nodes_[at].key > key_of(limit)) return;
        if (at >= first_leaf_) return balls.push_back(at - first_leaf_);
        collect(limit, balls, 2 * at);
        collect(limit, balls, 2 * at + 1);
    }

  private:
    struct Node {
        std::uint64_t key;  ///< The time's bits, which sort as the times do.
        Index ball;
    };

    static std::uint64_t key_of(double time) { return std::bit_cast<std::uint64_t>(time + 0.0); }
    static double time_of(std::uint64_t key) { return std::bit_cast<double>(key); }

    Index first_leaf_ = 2;
    std::vector<Node> nodes_;
};

}  // namespace carom::exact
