#pragma once

#include <carom/props/geometry/cone_fit.hpp>
#include <carom/props/observe/crowd_contact.hpp>
#include <carom/props/observe/frame_groups.hpp>

namespace carom {

/// The impulses along some contacts' normals that explain how a group's velocities changed. A distance
/// between two such changes is the root of twice an energy.
class CrowdImpulses {
  public:
    /// One of a contact's outermost normals.
    struct Edge {
        CrowdContact* contact;
        Vec2 normal;
        double impulse = 0;
    };

    /// Often many sets of impulses fit. `fitted` is one of them, and `greatest` the most that any gives.
    enum class Extent : std::uint8_t { fitted, greatest };

    void start(const FrameScene& frame, const Group& group);
    void clear();
    void add(CrowdContact& contact);

    /// Gives the contacts their impulses, and returns the distance that is left. Nothing if it takes too
    /// many.
    std::optional<double> fit();
    /// The distance that the frame's own errors and the latest fit's normals can leave.
    [[nodiscard]] double slack() const { return frame_slack_ + normal_slack_; }

    /// The sum of the edges' impulses, each times `weigh(edge)`, which is zero or more.
    template <class Weigh>
    double sum(Extent extent, const Weigh& weigh) {
        if (extent == Extent::fitted) {
            double sum = 0;
            for (const Edge& edge : pushing_) sum += edge.impulse * weigh(edge);
            return sum;
        }
        std::vector<double> weights;
        weights.reserve(edges_.size());
        for (const Edge& edge : edges_) weights.push_back(weigh(edge));
        return greatest(weights);
    }

  private:
    double greatest(std::span<const double> weights);

    const Scene* scene_ = nullptr;
    ConeFit cone_;
    std::vector<Edge> edges_;  ///< By ray.
    std::vector<Edge> pushing_;
    std::vector<Index> places_;  ///< By ball: its place among the members.
    double frame_slack_ = 0;
    double normal_slack_ = 0;
};

}  // namespace carom
