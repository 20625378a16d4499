#include <carom/props/observe/frame_crowd.hpp>

#include <carom/props/checks/impact.hpp>
#include <carom/props/observe/frame_normal.hpp>

namespace carom {

std::optional<FittedCrowd> FrameCrowd::fit(const FrameScene& frame, const Group& group,
                                           const CrowdedImpact& seen) {
    const auto sank = [&](Index ball) { return frame.moves[ball].sank; };
    if (std::any_of(group.members.begin(), group.members.end(), sank)) return std::nullopt;
    const std::vector<Ball>& balls = frame.scene->balls;
    double lightest = infinity, energy = 0;
    places_.resize(frame.moves.size());
    for (Index place = 0; const Index ball : group.members) {
        places_[ball] = place++;
        lightest = std::min(lightest, balls[ball].mass);
        energy += balls[ball].mass / 2 * length_squared(frame.moves[ball].free_velocity);
    }
    contacts_.clear();
    for (const Touch& touch : group.touches) {
        const Encounter met = frame.encounter(touch);
        const double depth =
            std::max({met.depth_at(met.start), met.depth_at(met.free_end), met.depth_at(met.end)});
        const double give =
            1 / balls[touch.ball].mass + (touch.other.is_wall() ? 0 : 1 / balls[touch.other.index].mass);
        contacts_.push_back(
            {met, direction(away_from(met.shape, met.start)), -depth - frame.margin(met), give});
    }
    std::stable_sort(contacts_.begin(), contacts_.end(),
                     [](const CrowdContact& a, const CrowdContact& b) { return a.gap < b.gap; });
    // What is all but at rest has nothing to lose in a jam.
    const bool jammed =
        (energy > seen.loss_slack || push_speed_in(frame, group) > 0) && may_jam(frame, group);
    const double slack = note_changes(frame, group);

    const auto fit_rays = [&]() -> std::optional<FittedCrowd> {
        const auto misfit = cone_.solve(slack / 2);
        if (!misfit) return std::nullopt;
        FittedCrowd fit{seen};
        fit.impact.misfit = *misfit / std::sqrt(lightest);
        fit.impact.misfit_slack = (slack + note_impulses(frame)) / std::sqrt(lightest);
        bound_loss(frame, group, taken_, slack, fit);
        if (jammed) fit.impact.most_loss = infinity;
        if (fit.impact.most_loss == infinity) fit.impact.stray.reset();
        return fit;
    };

    // A far contact is a short cut for an impulse that really went through the balls between, so the near
    // ones are tried first.
    std::optional<FittedCrowd> best;
    const auto is_explained = [&] { return best && best->impact.misfit <= best->impact.misfit_slack; };
    taken_ = {};
    for (const double gap : {0.0, group.stir.way() / 2, group.stir.way(), 2 * group.stir.way(), infinity}) {
        if (taken_.size() == contacts_.size() || contacts_[taken_.size()].gap > gap) continue;
        const auto fit = take_up(frame, group, gap, is_explained()) ? fit_rays() : std::nullopt;
        if (!fit || fits(fit->impact)) return fit;
        if (!is_explained()) best = fit;
    }
    if (!is_explained()) return best;

    // Other impulses may fit as well and take more energy. Those that take most leave some contact idle.
    const std::vector<ConeFit::Ray> rays = cone_.rays;
    for (std::size_t idle = 0; idle < rays.size(); ++idle) {
        if (rays[idle].size == 0) continue;
        for (std::size_t i = 0; i < rays.size(); ++i) {
            cone_.rays[i] = owners_[i] == owners_[idle] ? ConeFit::Ray{} : rays[i];
        }
        if (const auto fit = fit_rays(); fit && fits(fit->impact)) return fit;
    }
    return best;
}

double FrameCrowd::note_impulses(const FrameScene& frame) {
    for (CrowdContact& contact : taken_) contact.impulse = {};
    double slack = 0;
    for (std::size_t i = 0; i < owners_.size(); ++i) {
        CrowdContact& contact = contacts_[owners_[i]];
        const ConeFit::Ray& ray = cone_.rays[i];
        if (contact.is_narrow()) slack += contact.range() * ray.size;
        contact.impulse += std::sqrt(frame.scene->balls[contact.ball()].mass) * ray.size * ray.on_a;
    }
    return slack;
}

double FrameCrowd::note_changes(const FrameScene& frame, const Group& group) {
    cone_.wanted.clear();
    double slack = 0, change = 0;
    for (const Index ball : group.members) {
        const Move& move = frame.moves[ball];
        const double mass = frame.scene->balls[ball].mass;
        // In these units an impulse is a ray of length 1, and a distance the root of twice an energy.
        cone_.wanted.push_back(std::sqrt(mass) * (move.end_velocity - move.free_velocity));
        slack += mass * square(frame.flight.impact_slack(move, group.speed) + allow::either_side(move.stop) +
                               allow::unconverged * move.kick);
        change += length_squared(cone_.wanted.back());
    }
    return std::sqrt(slack) + allow::same_normal * std::sqrt(change);
}

// Each other contact moves a ball only along its own normal.
Vec2 FrameCrowd::shares_aside(const CrowdContact& contact) const {
    const Touch& touch = contact.encounter.touch;
    const auto shares_of = [&](Index ball) {
        Vec2 shares;
        for (const CrowdContact& other : taken_) {
            const double share =
                contact.side_of(ball) * other.side_of(ball) * cross(contact.normal, other.normal);
            shares = {std::min(shares.x, share), std::max(shares.y, share)};
        }
        return shares;
    };
    return shares_of(touch.ball) + (touch.other.is_ball() ? shares_of(touch.other.index) : Vec2{});
}

bool FrameCrowd::can_be_driven_to(const FrameScene& frame, const Group& group,
                                  const CrowdContact& contact) const {
    if (contact.gap <= 0 || free_paths_meet(frame, contact.encounter.touch)) return true;
    double drive = 0;
    for (const CrowdContact& other : taken_) {
        const double link = contact.coupling(*frame.scene, other);
        if (link == 0) continue;
        const Vec2 towards = std::copysign(1.0, -link) * contact.normal;
        drive += std::max({0.0, dot(towards, other.normals[0]), dot(towards, other.normals[1])});
    }
    return contact.gap <= allow::lone_reach * drive * group.stir.way();
}

bool FrameCrowd::take_up(const FrameScene& frame, const Group& group, double gap, bool driven_only) {
    taken_ = {contacts_.begin(),
              std::partition_point(contacts_.begin(), contacts_.end(),
                                   [&](const CrowdContact& contact) { return contact.gap <= gap; })};
    owners_.clear();
    cone_.rays.clear();
    for (CrowdContact& contact : taken_) {
        const Vec2 aside = allow::jostle(group.stir.travel, group.stir.push) * shares_aside(contact);
        const auto normals = outermost_normals(frame, contact.encounter, aside.x, aside.y);
        if (!normals) return false;
        contact.normals = *normals;
    }
    for (CrowdContact& contact : taken_) {
        if (driven_only && !can_be_driven_to(frame, group, contact)) continue;
        const Touch& touch = contact.encounter.touch;
        const double share = 1 / frame.scene->balls[touch.ball].mass / contact.give;
        const Index a = places_[touch.ball], b = touch.other.is_wall() ? a : places_[touch.other.index];
        std::array edges = contact.normals;
        if (contact.is_narrow()) edges[0] = direction(edges[0] + edges[1]);
        for (const Vec2 normal : std::span(edges).first(contact.is_narrow() ? 1 : 2)) {
            cone_.rays.push_back({a, b, std::sqrt(share) * normal, -std::sqrt(1 - share) * normal});
            owners_.push_back(std::size_t(&contact - taken_.data()));
        }
    }
    return true;
}

/// Whether impulses from wall to wall can all but cancel, and so can't be seen.
bool FrameCrowd::may_jam(const FrameScene& frame, const Group& group) {
    if (!is_hemmed_in(group.stir.way())) return false;
    if (!take_up(frame, group, group.stir.way(), false)) return true;
    // One more body counts the walls' impulses, and wants some while the balls want none.
    const auto counter = Index(group.members.size());
    cone_.wanted.assign(counter, {});
    cone_.wanted.push_back({1, 0});
    for (ConeFit::Ray& ray : cone_.rays) {
        if (ray.a == ray.b) ray = {ray.a, counter, std::sqrt(0.5) * ray.on_a, {std::sqrt(0.5), 0}};
    }
    const double left_over = std::sqrt((1 + allow::jamming_cosine) / 2);
    return cone_.solve(left_over).value_or(0) <= left_over;
}

/// Whether the walls within `gap` lie on no one side of the group.
bool FrameCrowd::is_hemmed_in(double gap) const {
    const auto presses = [&](const CrowdContact& contact) { return contact.gap <= gap && contact.is_wall(); };
    const auto is_first_of_half_a_turn = [&](const CrowdContact& first) {
        return presses(first) &&
               std::all_of(contacts_.begin(), contacts_.end(), [&](const CrowdContact& other) {
                   return !presses(other) || (cross(first.normal, other.normal) >= -allow::same_normal &&
                                              dot(first.normal, other.normal) > allow::jamming_cosine);
               });
    };
    return std::any_of(contacts_.begin(), contacts_.end(), presses) &&
           std::none_of(contacts_.begin(), contacts_.end(), is_first_of_half_a_turn);
}

}  // namespace carom
