// An impulse p at restitution e takes p (1 - e) / (1 + e) / 2 times the speed that it turns round (Carnot).
// That speed is p times the give if it acts alone, less if it comes in parts, and more by what contacts that
// act with it add.
#include <carom/props/observe/crowd_loss.hpp>

#include <carom/props/checks/impact.hpp>

namespace carom {
namespace {

using Edge = CrowdImpulses::Edge;
using Extent = CrowdImpulses::Extent;

/// The speed by which a unit impulse along `other` parts a pair along `normal`.
double parting(const Scene& scene, const CrowdContact& contact, Vec2 normal, const Edge& other) {
    return contact.coupling(scene, *other.contact) * dot(normal, other.normal);
}

double turned_at(const CrowdLoss& crowd, Extent extent, const Edge& edge) {
    return crowd.impulses.sum(extent, [&](const Edge& other) {
        return std::max(0.0, parting(*crowd.frame.scene, *edge.contact, edge.normal, other));
    });
}

double lost_share(const CrowdLoss& crowd, const CrowdContact& contact) {
    const double restitution = restitution_of(*crowd.frame.scene, contact.other());
    return (1 - restitution) / (1 + restitution);
}

/// The speed at which a pair still closes, with its bounce to come; zero if that is within the slack.
double still_closing(const CrowdLoss& crowd, const CrowdContact& contact) {
    const double closing =
        -dot(contact.encounter.end_velocity, contact.is_idle() ? contact.normal : direction(contact.impulse));
    return closing > crowd.impulses.slack() * std::sqrt(contact.give) ? closing : 0;
}

/// Whether another contact's fitted impulse works against this one.
bool is_opposed(const CrowdLoss& crowd, const Edge& edge) {
    const double against = crowd.impulses.sum(Extent::fitted, [&](const Edge& other) {
        return std::max(0.0, -parting(*crowd.frame.scene, *edge.contact, edge.normal, other));
    });
    return against > allow::same_normal * length(edge.contact->impulse) * edge.contact->give;
}

}  // namespace

double CrowdLoss::due() const {
    return impulses.sum(Extent::fitted, [&](const Edge& edge) {
        const double share = lost_share(*this, *edge.contact);
        return share == 0 ? 0 : share * turned_at(*this, Extent::fitted, edge) / 2;
    });
}

double CrowdLoss::most(Extent of_impulses, Extent of_speeds) const {
    const bool all_elastic = std::ranges::all_of(contacts, [&](const CrowdContact& contact) {
        return contact.is_idle() || lost_share(*this, contact) == 0;
    });
    return impulses.sum(of_impulses, [&](const Edge& edge) {
        const CrowdContact& contact = *edge.contact;
        const double closing = still_closing(*this, contact);
        double share = (1 + allow::fitted_loss) * lost_share(*this, contact) + (closing > 0 ? 1 : 0);
        if (!all_elastic && is_opposed(*this, edge)) share += allow::unconverged;
        const double threshold = frame.tolerance.bounce_threshold;
        if (share == 0 && threshold == 0) return 0.0;
        const double turned = turned_at(*this, of_speeds, edge);
        const double unbounced = std::min(threshold, length(contact.encounter.free_velocity) + turned);
        return ((share == 0 ? 0 : share * turned) + unbounced) / 2 + closing;
    });
}

// A bounce never widens a difference between two speeds of closing. So whatever their order, the others move
// a contact's rebound by no more than the speeds that they add at it.
std::optional<LoneImpact> CrowdLoss::stray(Extent extent) const {
    for (const CrowdContact& contact : contacts) {
        if (contact.is_idle() || still_closing(*this, contact) > 0) continue;
        const Encounter& met = contact.encounter;
        LoneImpact impact{met.touch, direction(contact.impulse), met.free_velocity, met.end_velocity,
                          infinity};
        impact.resting = allow::either_side(frame.moves[contact.ball()].kick +
                                            frame.other_move(met.touch).kick + group.push_speed);
        impact.normal_slack =
            allow::either_side(impulses.slack()) * std::sqrt(contact.give) + impact.resting +
            paid_lift_in(frame, group, impact) +
            (contact.range() + allow::fitted_loss) * (length(impact.before) + length(impact.after));
        const double restitution = restitution_of(*frame.scene, contact.other());
        const auto fits_beside = [&](Extent others) {
            const double added = impulses.sum(others, [&](const Edge& other) {
                const double link =
                    other.contact == &contact ? 0 : contact.coupling(*frame.scene, *other.contact);
                return std::abs(link) * (std::abs(dot(impact.normal, other.normal)) + contact.range());
            });
            const double closing = -dot(impact.before, impact.normal);
            LoneImpact jostled = impact;
            jostled.normal_slack += added;
            if (added > (others == Extent::fitted ? allow::same_normal * closing : impact.normal_slack)) {
                jostled.resting += allow::pile_up(closing);
            }
            return fits(jostled, restitution, frame.tolerance);
        };
        if (!fits(impact, restitution, frame.tolerance) && !fits_beside(Extent::fitted) &&
            !fits_beside(extent)) {
            return impact;
        }
    }
    return std::nullopt;
}

}  // namespace carom
