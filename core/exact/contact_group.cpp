#include <carom/core/exact/contact_group.hpp>

namespace carom::exact {

void ContactGroup::bounce(const World& world, Crowd crowd) {
    remember();
    for (Link& link : links) link.target = link.meeting.closing > 0 ? 0 : -infinity;
    project(world.creep);

    // Poisson's law: each contact gives back its own share of the impulse that stopped it.
    bool elastic = true;
    double work = 0;
    for (const Link& link : links) {
        const double restitution = restitution_for(world, link.meeting, crowd);
        elastic = elastic && (restitution == 1 || link.impulse == 0);
        work += (1 + restitution) * link.impulse * link.meeting.closing;
        push(link, restitution * link.impulse);
    }
    double spread = 0;
    for (std::size_t i = 0; i < members.size(); ++i) {
        spread += length_squared(members[i].value - before_[i]) / members[i].give;
    }
    // Scaling all impulses by `neutral` would leave the energy as it was. Mixed restitutions can ask for
    // more.
    const double neutral = spread > 0 ? 2 * work / spread : 1;
    // Elastic ones that converged slowly ask for less; but impulses of the size of rounding mustn't be blown
    // up.
    const double scale = std::min(neutral, elastic ? 1024.0 : 1.0);
    for (std::size_t i = 0; i < members.size(); ++i) {
        members[i].value = before_[i] + scale * (members[i].value - before_[i]);
    }
    if (!world.straight) lift(world);
}

void ContactGroup::lift(const World& world) {
    remember();
    bounces_.clear();
    for (Link& link : links) {
        bounces_.push_back(link.impulse);
        // One that the bounce has set closing is the next event's; lifting it would stop it dead.
        link.target =
            link.meeting.press > 0 && parting(link) >= -link.meeting.lift ? link.meeting.lift : -infinity;
    }
    project(world.creep);
    double mass = 0;
    double most_lift = 0;
    for (const Member& member : members) {
        mass += 1 / member.give;
        most_lift = std::max(most_lift,
                             lift_time * world.step() * length(world.disks[member.ball].path.acceleration));
    }
    // To clear both sides of a narrow gap at once, a ball would have to shoot out of it. They take turns
    // instead.
    if (energy_gain() > mass / 2 * square(2 * most_lift)) {
        start_over();
        sweep(world.creep, 1);
    }
    for (std::size_t i = 0; i < links.size(); ++i) links[i].impulse += bounces_[i];
}

// Moving as one body closes no contact between the chosen, keeps their momentum and gains no energy.
template <class Chosen>
void ContactGroup::weld(const Chosen& is_chosen) {
    Vec2 momentum;
    double mass = 0;
    for (const Member& member : members) {
        if (!is_chosen(member)) continue;
        momentum += member.value / member.give;
        mass += 1 / member.give;
    }
    const bool anchored =
        std::any_of(links.begin(), links.end(), [](const Link& link) { return link.b == no_index; });
    for (Member& member : members) {
        if (is_chosen(member)) member.value = anchored ? Vec2{} : momentum / mass;
    }
}

// The last resort is for a very long row, or for contacts that only rounding tells apart.
bool ContactGroup::project_or_weld(double creep) {
    // The right answer takes energy away, so one that adds some is a failure too.
    if (!is_stuck && project(creep) && energy_gain() <= 0) return true;
    restore();
    weld([](const Member&) { return true; });
    return false;
}

void ContactGroup::block(const World& world) {
    // Carried by contacts, the friction of such balls would only hand their last speed to and fro.
    const auto about_to_stop = [&](const Member& member) {
        const Detail& detail = world.details[member.ball];
        return !world.straight && detail.stops && detail.end < world.now + lift_time * world.step();
    };
    weld(about_to_stop);
    double fastest = 0;
    for (const Member& member : members) fastest = std::max(fastest, rough_length(member.value));
    remember();
    for (Link& link : links) link.target = 0;
    project_or_weld(world.creep);

    // What is left by rounding is dropped, so that a jam comes to rest; unless that closes a contact again.
    remember();
    for (Member& member : members) {
        if (rough_length(member.value) < 0x1p-40 * fastest + 0x1p10 * world.creep) member.value = {};
    }
    if (!meets_targets(world.creep)) restore();
}

bool ContactGroup::is_locked() {
    if (!is_small()) return false;
    // Only the geometry counts.
    for (Member& member : members) member = {member.ball, 1};
    remember();
    for (Link& link : links) link.target = link.meeting.closes() ? 1 : 0;
    const auto shoots_off = [](const Member& member) { return rough_length(member.value) > 1e9; };
    return !project(1e-9) || std::ranges::any_of(members, shoots_off);
}

void ContactGroup::carry(const World& world) {
    for (Member& member : members) member.value = world.disks[member.ball].path.acceleration;
    remember();
    for (Link& link : links) {
        link.meeting = measure(world, link.meeting.touch);
        link.target = -link.meeting.closing > 2 * link.meeting.noise ? -infinity : 0;
    }
    // A contact that is opening carries nothing, unless what the others pass on would close it again at once.
    for (bool more = true; more;) {
        if (!project_or_weld(world.creep / world.step())) return;
        more = false;
        for (Link& link : links) {
            if (link.target == 0 || -link.meeting.closing >= -parting(link) * lift_time * world.step()) {
                continue;
            }
            link.target = 0;
            more = true;
        }
    }
}

}  // namespace carom::exact
