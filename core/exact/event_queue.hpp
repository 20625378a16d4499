#pragma once

#include <carom/core/math/simd.hpp>
#include <carom/core/scene/scene.hpp>

#include <bit>
#include <cassert>

namespace carom::exact {

/// Orders one time for each ball: a tournament tree, whose updates have no branch to mispredict.
class EventQueue {
  public:
    /// Every time starts at infinity.
    void reset(Index balls) {
        first_leaf_ = std::bit_ceil(std::max(balls, Index{2}));
        nodes_.assign(2 * std::size_t{first_leaf_}, {});
    }

    void set(Index ball, double time) {
        assert(ball < first_leaf_ && !std::isnan(time));
        Node* const nodes = nodes_.data();
        // One register holds a whole node. Compilers would turn a plain choice into a branch.
        Simd best = std::bit_cast<Simd>(Node{time, ball});
        Simd least{time, time};
        for (std::size_t at = first_leaf_ + ball; at > 1; at /= 2) {
            nodes[at] = std::bit_cast<Node>(best);
            const Simd rival = std::bit_cast<Simd>(nodes[at ^ 1]);
            const Simd rival_time{rival[0], rival[0]};
            best = rival_time < least ? rival : best;
            least = rival_time < least ? rival_time : least;
        }
        nodes[1] = std::bit_cast<Node>(best);
    }

    [[nodiscard]] Index first_ball() const { return Index(nodes_[1].ball); }
    [[nodiscard]] double first_time() const { return nodes_[1].time; }

    /// The earliest time of any ball but these two, which may be the same.
    [[nodiscard]] double first_time_besides(Index first, Index second) const {
        double time = infinity;
        std::size_t a = first_leaf_ + first;
        std::size_t b = first_leaf_ + second;
        // Where the two ways up join, each is the other's rival.
        for (; (a ^ b) > 1; a /= 2, b /= 2) time = std::min({time, nodes_[a ^ 1].time, nodes_[b ^ 1].time});
        for (a = a == b ? a : a / 2; a > 1; a /= 2) time = std::min(time, nodes_[a ^ 1].time);
        return time;
    }

    /// Whether any ball but this one has a time of at most `limit`.
    [[nodiscard]] bool has_rival(Index ball, double limit) const {
        double time = infinity;
        for (std::size_t at = first_leaf_ + ball; at > 1; at /= 2) time = std::min(time, nodes_[at ^ 1].time);
        return time <= limit;
    }

    /// The first ball of the part of the tree, one of 2^`depth`, that `ball` is in. Right after an event of
    /// `ball`, this one's turn is about that many events away.
    [[nodiscard]] Index first_beside(Index ball, int depth) const {
        return Index(nodes_[(first_leaf_ + ball) >> std::max(0, std::countr_zero(first_leaf_) - depth)].ball);
    }

    void prefetch(Index ball) const {
        for (int level = 0; level < 6; ++level) __builtin_prefetch(&nodes_[(first_leaf_ + ball) >> level]);
    }

    /// Appends the balls whose times are at most `limit`.
    void collect(double limit, std::vector<Index>& balls, Index at = 1) const {
        if (nodes_[at].time > limit) return;
        if (at >= first_leaf_) return balls.push_back(at - first_leaf_);
        collect(limit, balls, 2 * at);
        collect(limit, balls, 2 * at + 1);
    }

  private:
    struct alignas(16) Node {
        double time = infinity;
        std::uint64_t ball = 0;
    };

    Index first_leaf_ = 2;
    std::vector<Node> nodes_;
};

}  // namespace carom::exact
