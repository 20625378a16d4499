#include <carom/props/observe/crowd_impulses.hpp>

namespace carom {

void CrowdImpulses::start(const FrameScene& frame, const Group& group) {
    scene_ = frame.scene;
    places_.resize(frame.moves.size());
    cone_.wanted.clear();
    const double speed = allow::speed_in_turn(group.speed, group.members.size());
    double slack = 0, change = 0;
    for (const Index ball : group.members) {
        const Move& move = frame.moves[ball];
        const double mass = scene_->balls[ball].mass;
        places_[ball] = Index(cone_.wanted.size());
        cone_.wanted.push_back(std::sqrt(mass) * (move.end_velocity - move.free_velocity));
        slack += mass * square(frame.flight.impact_slack(move, speed) + allow::either_side(move.stop) +
                               allow::unconverged * move.kick);
        change += length_squared(cone_.wanted.back());
    }
    frame_slack_ = std::sqrt(slack) + allow::same_normal * std::sqrt(change);
}

void CrowdImpulses::clear() {
    edges_.clear();
    cone_.rays.clear();
    normal_slack_ = 0;
}

void CrowdImpulses::add(CrowdContact& contact) {
    const double share = 1 / scene_->balls[contact.ball()].mass / contact.give;
    const Index a = places_[contact.ball()], b = contact.is_wall() ? a : places_[contact.other().index];
    std::array normals = contact.normals;
    if (contact.is_narrow()) normals[0] = direction(normals[0] + normals[1]);
    for (const Vec2 normal : std::span(normals).first(contact.is_narrow() ? 1 : 2)) {
        cone_.rays.push_back({a, b, std::sqrt(share) * normal, -std::sqrt(1 - share) * normal});
        edges_.push_back({&contact, normal});
    }
}

std::optional<double> CrowdImpulses::fit() {
    const auto misfit = cone_.solve(frame_slack_ / 2);
    pushing_.clear();
    for (const Edge& edge : edges_) edge.contact->impulse = {};
    for (std::size_t i = 0; i < edges_.size(); ++i) {
        const double size = cone_.rays[i].size;
        if (size == 0) continue;
        Edge& edge = pushing_.emplace_back(edges_[i]);
        edge.impulse = size / std::sqrt(edge.contact->give);
        edge.contact->impulse += edge.impulse * edge.normal;
        if (edge.contact->is_narrow()) normal_slack_ += edge.contact->range() * size;
    }
    return misfit;
}

double CrowdImpulses::greatest(std::span<const double> weights) {
    for (std::size_t i = 0; i < edges_.size(); ++i) {
        if (weights[i] == infinity) return infinity;
        cone_.rays[i].weight = weights[i] / std::sqrt(edges_[i].contact->give);
    }
    return cone_.most(slack());
}

}  // namespace carom
