#include <carom/props/observe/frame_crowd.hpp>

#include <carom/props/checks/impact.hpp>
#include <carom/props/observe/frame_normal.hpp>

namespace carom {

using Extent = CrowdImpulses::Extent;

std::optional<FittedCrowd> FrameCrowd::fit(const FrameScene& frame, const Group& group,
                                           const CrowdedImpact& seen) {
    list_contacts(frame, group);
    impulses_.start(frame, group);
    FittedCrowd fit{seen};
    CrowdedImpact& impact = fit.impact;
    const auto gap = explain(frame, group, impact);
    if (!gap) return std::nullopt;
    fit.pushing = std::count_if(taken_.begin(), taken_.end(),
                                [](const CrowdContact& contact) { return !contact.is_idle(); });
    const CrowdLoss loss{frame, group, taken_, impulses_};
    fit.due_loss = loss.due();
    // In a heap at rest nearly every loss is too slight to need a bound.
    impact.most_loss = 2 * impact.loss > impact.loss_slack ? loss.most(Extent::fitted, Extent::fitted) : 0;
    if (!impact.follows_braking) impact.stray = loss.stray(Extent::fitted);
    if (impact.misfit > impact.misfit_slack) return fit;

    double energy = 0;
    for (const Index ball : group.members) {
        energy += frame.scene->balls[ball].mass / 2 * length_squared(frame.moves[ball].free_velocity);
    }
    // What is all but at rest has nothing to lose in a jam.
    if (energy > seen.loss_slack && may_jam(frame, group, *gap)) {
        impact.most_loss = infinity;
        impact.stray.reset();
    }
    if (!fits(impact)) doubt(frame, group, *gap, impact);
    return fit;
}

void FrameCrowd::list_contacts(const FrameScene& frame, const Group& group) {
    const std::vector<Ball>& balls = frame.scene->balls;
    contacts_.clear();
    for (const Touch& touch : group.touches) {
        const Encounter met = frame.encounter(touch);
        const double depth =
            std::max({met.depth_at(met.start), met.depth_at(met.free_end), met.depth_at(met.end)});
        const double give =
            1 / balls[touch.ball].mass + (touch.other.is_wall() ? 0 : 1 / balls[touch.other.index].mass);
        const Vec2 normal = direction(away_from(met.shape, met.start));
        contacts_.push_back({met, normal, -depth - frame.margin(met), give, {normal, normal}});
    }
    std::ranges::stable_sort(contacts_,
                             [](const CrowdContact& a, const CrowdContact& b) { return a.gap < b.gap; });
}

// A far contact is a short cut for an impulse that really went through the balls between.
std::optional<double> FrameCrowd::explain(const FrameScene& frame, const Group& group,
                                          CrowdedImpact& impact) {
    double lightest = infinity;
    for (const Index ball : group.members) lightest = std::min(lightest, frame.scene->balls[ball].mass);
    taken_ = {};
    const double way = group.stir.way();
    for (const double gap : {0.0, way / 2, way, 2 * way, infinity, infinity}) {
        const bool more = taken_.size() < contacts_.size() && contacts_[taken_.size()].gap <= gap;
        if (!more && gap < infinity) continue;
        const auto misfit = take_up(frame, group, gap, gap) ? impulses_.fit() : std::nullopt;
        if (!misfit) return std::nullopt;
        impact.misfit = *misfit / std::sqrt(lightest);
        impact.misfit_slack = impulses_.slack() / std::sqrt(lightest);
        if (impact.misfit > impact.misfit_slack && is_hemmed_in(std::min(gap, way))) {
            impact.misfit_slack += allow::slot_turn(group.speed);
        }
        if (impact.misfit <= impact.misfit_slack) return gap;
    }
    return infinity;
}

void FrameCrowd::doubt(const FrameScene& frame, const Group& group, double gap, CrowdedImpact& impact) {
    const bool fitted = take_up(frame, group, gap, infinity) && impulses_.fit();
    const CrowdLoss loss{frame, group, taken_, impulses_};
    if (impact.stray) impact.stray = fitted ? loss.stray(Extent::greatest) : std::nullopt;
    // The first costs one more fit, and the second one for each contact.
    for (const Extent of_speeds : {Extent::fitted, Extent::greatest}) {
        if (impact.loss - impact.most_loss <= impact.loss_slack) break;
        impact.most_loss = fitted ? loss.most(Extent::greatest, of_speeds) : infinity;
    }
}

// Each other contact moves a ball only along its own normals, as far as those are known to turn.
Vec2 FrameCrowd::way_aside(const Scene& scene, const Group& group, const CrowdContact& contact) const {
    const Stir& stir = group.stir;
    const auto way_of = [&](Index ball) {
        Vec2 shares, sum_of_normals;
        int others = 0;
        for (const CrowdContact& other : taken_) {
            if (other.side_of(ball) == 0 || &other == &contact) continue;
            ++others;
            sum_of_normals += other.side_of(ball) * other.normal;
            for (const Vec2 normal : other.normals) {
                const double share =
                    contact.side_of(ball) * other.side_of(ball) * cross(contact.normal, normal);
                shares = {std::min(shares.x, share), std::max(shares.y, share)};
            }
        }
        const bool wedged = others > 1 && length_squared(sum_of_normals) < square(others - 1);
        const double shoving = allow::shoving(stir.old_overlap, group.mass / scene.balls[ball].mass - 1);
        return allow::jostle(shares, stir.way() + shoving, wedged ? stir.old_overlap : 0);
    };
    return way_of(contact.ball()) + (contact.is_wall() ? Vec2{} : way_of(contact.other().index));
}

double FrameCrowd::mended_towards(const CrowdContact& contact) const {
    double most = 0;
    for (const CrowdContact& other : taken_) {
        const double link =
            other.side_of(contact.ball()) - (contact.is_wall() ? 0 : other.side_of(contact.other().index));
        if (link == 0) continue;
        const double depth = std::max(0.0, other.encounter.depth_at(other.encounter.start));
        most = std::max(most, -link * dot(contact.normal, other.normal) * depth);
    }
    return std::min(most, contact.encounter.radius / 2);
}

bool FrameCrowd::can_be_driven_to(const FrameScene& frame, const Group& group,
                                  const CrowdContact& contact) const {
    if (contact.gap <= 0 || free_paths_meet(frame, contact.encounter.touch)) return true;
    double drive = 0;
    bool from_left = false, from_right = false;
    for (const CrowdContact& other : taken_) {
        const double link = contact.coupling(*frame.scene, other);
        if (link == 0) continue;
        const Vec2 towards = std::copysign(1.0, -link) * contact.normal;
        drive += std::max({0.0, dot(towards, other.normals[0]), dot(towards, other.normals[1])});
        if (dot(towards, other.normal) > allow::same_normal) {
            (cross(towards, other.normal) > 0 ? from_left : from_right) = true;
        }
    }
    // Bounces from side to side of a wedge add up until the ball has turned right round.
    if (from_left && from_right) drive = std::max(drive, 1.0);
    return contact.gap <= allow::lone_reach * drive * group.stir.way();
}

bool FrameCrowd::take_up(const FrameScene& frame, const Group& group, double gap, double driven_gap) {
    taken_ = {contacts_.begin(), std::ranges::partition_point(contacts_, [&](const CrowdContact& contact) {
                  return contact.gap <= driven_gap;
              })};
    impulses_.clear();
    for (CrowdContact& contact : taken_) contact.aside = way_aside(*frame.scene, group, contact);
    for (CrowdContact& contact : taken_) {
        const auto normals = outermost_normals(frame, contact.encounter, contact.aside,
                                               allow::pressing(contact.aside, mended_towards(contact)));
        if (!normals) return false;
        contact.normals = *normals;
    }
    for (CrowdContact& contact : taken_) {
        contact.impulse = {};
        if (contact.gap <= gap || can_be_driven_to(frame, group, contact)) impulses_.add(contact);
    }
    return true;
}

/// Whether impulses from wall to wall can cancel, and so can't be seen.
bool FrameCrowd::may_jam(const FrameScene& frame, const Group& group, double gap) {
    gap = std::max(gap, group.stir.way());
    if (!is_hemmed_in(gap)) return false;
    const auto at_a_wall = [](const CrowdImpulses::Edge& edge) {
        return edge.contact->is_wall() ? 1.0 : 0.0;
    };
    return !take_up(frame, group, gap, gap) || impulses_.sum(Extent::greatest, at_a_wall) == infinity;
}

bool FrameCrowd::is_hemmed_in(double gap) const {
    constexpr double nearly_opposite = -0.95;
    const auto presses = [&](const CrowdContact& contact) { return contact.gap <= gap && contact.is_wall(); };
    const auto is_first_of_half_a_turn = [&](const CrowdContact& first) {
        return presses(first) && std::ranges::all_of(contacts_, [&](const CrowdContact& other) {
                   return !presses(other) || (cross(first.normal, other.normal) >= -allow::same_normal &&
                                              dot(first.normal, other.normal) > nearly_opposite);
               });
    };
    return std::ranges::any_of(contacts_, presses) &&
           std::ranges::none_of(contacts_, is_first_of_half_a_turn);
}

}  // namespace carom
