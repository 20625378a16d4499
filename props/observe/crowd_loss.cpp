// An impulse p at restitution e takes p (1 - e) / (1 + e) / 2 times the speed that it turns round (Carnot).
// That speed is p times the give if it acts alone, less if it comes in parts, and more by what contacts that
// act with it add.
#include <carom/props/observe/crowd_loss.hpp>

#include <carom/props/checks/impact.hpp>

namespace carom {
namespace {

using Crowd = std::span<const CrowdContact>;

/// The impulses of the walls on one ball, or on all.
double from_walls(Crowd contacts, std::optional<Index> ball = {}) {
    double sum = 0;
    for (const CrowdContact& contact : contacts) {
        if (contact.is_wall() && contact.ball() == ball.value_or(contact.ball())) {
            sum += length(contact.impulse);
        }
    }
    return sum;
}

bool form_a_wedge(const CrowdContact& a, const CrowdContact& b) {
    return a.is_wall() && b.is_wall() && a.ball() == b.ball() && a.least_cosine(b) < -allow::same_normal;
}

/// Whether it faces another wall, so that great impulses from the two would fit as well.
bool is_in_doubtful_wedge(Crowd contacts, const CrowdContact& idle) {
    return std::any_of(contacts.begin(), contacts.end(), [&](const CrowdContact& other) {
        return form_a_wedge(idle, other) && (contacts.size() > 2 || !other.is_narrow());
    });
}

/// How much of the other's impulse the contact may have borne, had a normal turned.
double shifted_from(Crowd contacts, const CrowdContact& contact, const CrowdContact& other) {
    const double shifted = other.range() * length(other.impulse);
    // In a wedge, a slight turn takes a far greater impulse.
    if (form_a_wedge(contact, other)) {
        return shifted / (1 + std::max(allow::jamming_cosine, contact.least_cosine(other)));
    }
    if (!contact.is_wall()) return shifted;
    return std::min(shifted, from_walls(contacts, contact.ball()) - length(contact.impulse));
}

/// What the other contacts do to one that pushes.
struct Company {
    double turned = 0;  ///< The speed that it turns round.
    double doubt = 0;   ///< How much more its impulse may have been.
    bool opposed = false;
    bool alone = true;
};

/// With a loop, or a second wall, impulses can shift between neighbours: among the contacts that push if
/// `shifts`, and onto idle ones if `ambiguous`.
Company company_of(const Scene& scene, Crowd contacts, const CrowdContact& contact, bool shifts,
                   bool ambiguous) {
    const Vec2 normal = direction(contact.impulse);
    Company company{length(contact.impulse) * contact.give};
    if (shifts && contact.is_wall()) {
        company.doubt = from_walls(contacts) - from_walls(contacts, contact.ball());
    }
    for (const CrowdContact& other : contacts) {
        const double link = &other == &contact ? 0 : contact.coupling(scene, other);
        if (link == 0) continue;
        const double added = link * dot(other.impulse, normal);
        company.turned += std::max(0.0, added);
        if (shifts) company.doubt += shifted_from(contacts, contact, other);
        if (shifts && added > 0 && !contact.is_wall()) company.doubt += added / std::abs(link);
        company.opposed = company.opposed || added < -allow::same_normal * company.turned;
        const bool bears = std::abs(added) > allow::same_normal * company.turned ||
                           (other.gap <= 0 && std::abs(dot(normal, other.normal)) > allow::same_normal) ||
                           (ambiguous && contact.range() + other.range() >= 2 * allow::same_normal);
        company.alone = company.alone && !bears;
    }
    return company;
}

std::optional<LoneImpact> unlawful_rebound(const FrameScene& frame, const Group& group,
                                           const CrowdContact& contact, double slack) {
    const Encounter& met = contact.encounter;
    LoneImpact impact{met.touch, direction(contact.impulse), met.free_velocity, met.end_velocity, infinity};
    impact.resting = allow::either_side(frame.moves[contact.ball()].kick + frame.other_move(met.touch).kick +
                                        push_speed_in(frame, group));
    impact.normal_slack =
        allow::either_side(slack) * std::sqrt(contact.give) + impact.resting +
        (contact.range() + allow::fitted_loss) * (length(impact.before) + length(impact.after));
    if (fits(impact, restitution_of(*frame.scene, contact.other()), frame.tolerance)) return std::nullopt;
    return impact;
}

}  // namespace

void bound_loss(const FrameScene& frame, const Group& group, Crowd contacts, double slack, FittedCrowd& fit) {
    CrowdedImpact& crowd = fit.impact;
    crowd.most_loss = 0;
    const auto pushing = std::count_if(contacts.begin(), contacts.end(),
                                       [](const CrowdContact& contact) { return !contact.is_idle(); });
    const auto pushed = std::count_if(group.members.begin(), group.members.end(), [&](Index ball) {
        return std::any_of(contacts.begin(), contacts.end(), [&](const CrowdContact& contact) {
            return !contact.is_idle() && contact.side_of(ball) != 0;
        });
    });
    fit.pushing = pushing;
    double unconverged = 0;
    for (const CrowdContact& contact : contacts) {
        const double restitution = restitution_of(*frame.scene, contact.other());
        const double share = (1 - restitution) / (1 + restitution);
        if (contact.is_idle()) {
            if (share > 0 && contact.is_wall() && is_in_doubtful_wedge(contacts, contact)) {
                crowd.most_loss = infinity;
            }
            continue;
        }
        const double impulse = length(contact.impulse);
        const auto [turned, doubt, opposed, alone] = company_of(
            *frame.scene, contacts, contact, pushing > pushed, group.touches.size() > group.members.size());
        const double speed = length(contact.encounter.free_velocity) + turned;
        const double still_closing = -dot(contact.encounter.end_velocity, contact.impulse) / impulse;
        const bool braked = still_closing > slack * std::sqrt(contact.give);
        const double unbounced =
            std::min(frame.tolerance.bounce_threshold, speed) + (braked ? turned + 2 * still_closing : 0);
        fit.due_loss += share * impulse * turned / 2;
        crowd.most_loss += (1 + allow::fitted_loss + square(contact.range())) * share * (impulse + doubt) *
                           (turned + doubt * contact.give) / 2;
        crowd.most_loss += impulse * unbounced / 2;
        if (opposed) unconverged += allow::unconverged * impulse * turned / 2;
        if (alone && !braked && !crowd.follows_braking && !crowd.stray) {
            crowd.stray = unlawful_rebound(frame, group, contact, slack);
        }
    }
    if (fit.due_loss > 0) crowd.most_loss += unconverged;
    // An impulse as small as the slack may have been missed.
    crowd.loss_slack += slack * (slack + std::sqrt(2 * fit.due_loss));
}

}  // namespace carom
