#include <carom/core/exact/contact_group.hpp>

namespace carom::exact {
namespace {

constexpr std::size_t most_corrections = 200'000;
constexpr double jam_skins = 16;

}  // namespace

double ContactGroup::parting(const Link& link) const {
    const Vec2 other = link.b == no_index ? Vec2{} : members[link.b].value;
    return dot(members[link.a].value - other, link.meeting.normal);
}

void ContactGroup::push(const Link& link, double impulse) {
    members[link.a].value += impulse * members[link.a].give * link.meeting.normal;
    if (link.b != no_index) members[link.b].value -= impulse * members[link.b].give * link.meeting.normal;
}

void ContactGroup::remember() {
    before_.clear();
    for (const Member& member : members) before_.push_back(member.value);
}

// Projected Gauss-Seidel.
bool ContactGroup::project(double creep) {
    for (Link& link : links) link.impulse = 0;
    for (std::size_t sweep = 0; sweep < 16 + most_corrections / links.size(); ++sweep) {
        bool settled = true;
        // Overshooting slows the usual few contacts down, but carries an impulse along a row much faster.
        const double relaxation = sweep < 32 ? 1 : 1.6;
        for (Link& link : links) {
            const Member none{};
            const Member& a = members[link.a];
            const Member& b = link.b == no_index ? none : members[link.b];
            const double give = a.give + b.give;
            const double change = std::max(-link.impulse, relaxation * (link.target - parting(link)) / give);
            const double noise = noise_speed(rough_length(a.value) + rough_length(b.value), creep);
            settled = settled && std::abs(change) * give <= noise / 4;
            link.impulse += change;
            push(link, change);
        }
        if (settled) return true;
    }
    return false;
}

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
    bounces_.clear();
    for (Link& link : links) {
        bounces_.push_back(link.impulse);
        // One that the bounce has set closing is the next event's; lifting it would stop it dead.
        link.target =
            link.meeting.press > 0 && parting(link) >= -link.meeting.lift ? link.meeting.lift : -infinity;
    }
    project(world.creep);
    for (std::size_t i = 0; i < links.size(); ++i) links[i].impulse += bounces_[i];
}

void ContactGroup::block(const World& world) {
    remember();
    for (Link& link : links) link.target = 0;
    if (!project(world.creep)) weld();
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
        for (std::size_t i = 0; i < members.size(); ++i) members[i].value = before_[i];
        if (!project(world.creep / world.step())) return weld();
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

// Moving as one body closes no contact and gains no energy. It is the last resort, for a very long row or
// very unequal masses.
void ContactGroup::weld() {
    Vec2 momentum;
    double mass = 0;
    for (std::size_t i = 0; i < members.size(); ++i) {
        momentum += before_[i] / members[i].give;
        mass += 1 / members[i].give;
    }
    const bool anchored =
        std::any_of(links.begin(), links.end(), [](const Link& link) { return link.b == no_index; });
    for (Member& member : members) member.value = anchored ? Vec2{} : momentum / mass;
}

void GroupFinder::start(const World& world) {
    ++round_;
    if (places_.size() < world.disks.size()) places_.resize(world.disks.size());
}

Index GroupFinder::join(const World& world, Index ball, ContactGroup& group) {
    if (places_[ball].round != round_) {
        places_[ball] = {round_, Index(group.members.size())};
        group.members.push_back({ball, 1 / world.details[ball].mass, world.velocity(ball)});
    }
    return places_[ball].member;
}

void GroupFinder::find(const World& world, Index ball, Through through, ContactGroup& group) {
    group.clear();
    if (world.details[ball].sunk) return;
    join(world, ball, group);
    const auto joins = [&](const Meeting& meeting) {
        const bool pressed = meeting.press > 0 && -meeting.closing < 0.75 * meeting.lift;
        // A jam must not fall into halves that push each other to and fro across the rounding in its gaps.
        if (through == Through::all) return meeting.gap <= jam_skins * meeting.skin;
        return meeting.touches() && (meeting.closing > meeting.noise || pressed);
    };
    for (Index member = 0; member < group.members.size(); ++member) {
        const Index a = group.members[member].ball;
        places_[a].listed = true;
        const Vec2 position = world.position(a);
        for (const Index b : world.neighbours.balls_near(a)) {
            const double reach = 1.001 * (world.disks[a].radius + world.disks[b].radius);
            if (length_squared(world.position(b) - position) > square(reach)) continue;
            if (places_[b].round == round_ && places_[b].listed) continue;
            const Meeting meeting = measure(world, {a, b});
            if (joins(meeting)) group.links.push_back({meeting, member, join(world, b, group)});
        }
        for (const Index wall : world.neighbours.fixtures_near(a)) {
            if (wall >= world.walls) break;
            const Meeting meeting = measure(world, {a, wall, true});
            if (joins(meeting)) group.links.push_back({meeting, member});
        }
    }
}

}  // namespace carom::exact
