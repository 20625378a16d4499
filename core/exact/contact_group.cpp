#include <carom/core/exact/contact_group.hpp>

namespace carom::exact {
namespace {

constexpr std::size_t usual_sweeps = 32;
constexpr std::size_t most_members_solved_directly = 40;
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

void ContactGroup::recall() {
    for (std::size_t i = 0; i < members.size(); ++i) members[i].value = before_[i];
    for (Link& link : links) link.impulse = 0;
}

bool ContactGroup::project(double creep) {
    recall();
    if (sweep(creep, usual_sweeps)) return true;
    if (members.size() <= most_members_solved_directly) return project_directly(creep);
    // Overshooting would slow the usual few contacts down, but carries an impulse along a row much faster.
    return sweep(creep, most_corrections / links.size(), 1.6);
}

// With each value scaled by the root of its mass, the least impulses make the shortest change.
bool ContactGroup::project_directly(double creep) {
    double largest = 0;
    for (const Vec2 value : before_) largest = std::max(largest, rough_length(value));
    const auto give_of = [&](Index member) { return member == no_index ? 0 : members[member].give; };
    active_set_.reset(2 * members.size());
    for (const Link& link : links) {
        const double size = std::sqrt(give_of(link.a) + give_of(link.b));
        const Vec2 other = link.b == no_index ? Vec2{} : before_[link.b];
        const auto row = active_set_.add((link.target - dot(before_[link.a] - other, link.meeting.normal)) / size,
                                         noise_speed(largest, creep) / 4 / size);
        for (const Index member : {link.a, link.b}) {
            if (member == no_index) continue;
            const Vec2 part = (member == link.a ? 1 : -1) * std::sqrt(give_of(member)) / size * link.meeting.normal;
            row[2 * std::size_t{member}] = part.x;
            row[2 * std::size_t{member} + 1] = part.y;
        }
    }
    if (!active_set_.solve()) return false;
    const auto change = active_set_.solution();
    for (std::size_t i = 0; i < members.size(); ++i) {
        members[i].value = before_[i] + std::sqrt(members[i].give) * Vec2{change[2 * i], change[2 * i + 1]};
    }
    for (std::size_t i = 0; i < links.size(); ++i) {
        links[i].impulse = active_set_.weight(i) / std::sqrt(give_of(links[i].a) + give_of(links[i].b));
    }
    // A light ball is left with the rounding of the heavy ones.
    return sweep(creep, 8);
}

// Projected Gauss-Seidel.
bool ContactGroup::sweep(double creep, std::size_t sweeps, double relaxation) {
    for (; sweeps > 0; --sweeps) {
        bool settled = true;
        for (Link& link : links) {
            const Member none{};
            const Member& a = members[link.a];
            const Member& b = link.b == no_index ? none : members[link.b];
            const double give = a.give + b.give;
            const double change = std::max(-link.impulse, relaxation * (link.target - parting(link)) / give);
            const double noise = noise_speed(rough_length(a.value) + rough_length(b.value), creep);
            // What is rounding to this link may be more than that to a slower one, so it isn't passed on.
            if (std::abs(change) * give <= noise / 4) continue;
            settled = false;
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
    remember();
    bounces_.clear();
    for (Link& link : links) {
        bounces_.push_back(link.impulse);
        // One that the bounce has set closing is the next event's; lifting it would stop it dead.
        link.target =
            link.meeting.press > 0 && parting(link) >= -link.meeting.lift ? link.meeting.lift : -infinity;
    }
    project(world.creep);
    double gain = 0;
    double mass = 0;
    double most_lift = 0;
    for (std::size_t i = 0; i < members.size(); ++i) {
        gain += dot(members[i].value - before_[i], members[i].value + before_[i]) / members[i].give;
        mass += 1 / members[i].give;
        most_lift = std::max(most_lift, lift_time * world.step() * length(world.disks[members[i].ball].path.acceleration));
    }
    // To clear both sides of a narrow gap at once, a ball would have to shoot out of it. They take turns instead.
    if (gain > mass * square(2 * most_lift)) {
        recall();
        sweep(world.creep, 1);
    }
    for (std::size_t i = 0; i < links.size(); ++i) links[i].impulse += bounces_[i];
}

void ContactGroup::block(const World& world) {
    remember();
    for (Link& link : links) link.target = 0;
    if (!project(world.creep)) weld();
}

bool ContactGroup::is_locked() {
    if (members.size() > most_members_solved_directly) return false;
    // Only the geometry counts.
    for (Member& member : members) member = {member.ball, 1};
    remember();
    for (Link& link : links) link.target = link.meeting.closes() ? 1 : 0;
    const auto shoots_off = [](const Member& member) { return rough_length(member.value) > 1e9; };
    return !project(1e-9) || std::any_of(members.begin(), members.end(), shoots_off);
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

void GroupFinder::find(World& world, Index ball, Through through, ContactGroup& group) {
    group.clear();
    if (world.details[ball].sunk) return;
    join(world, ball, group);
    const auto joins = [&](const Meeting& meeting) {
        
        // A jam must not fall into halves that push each other to and fro across the rounding in its gaps.
        if (through == Through::all) return meeting.gap <= jam_skins * meeting.skin;
        return meeting.touches() && meeting.closes();
    };
    for (Index member = 0; member < group.members.size(); ++member) {
        const Index a = group.members[member].ball;
        places_[a].listed = true;
        const Vec2 position = world.position(a);
        for (const Index b : world.surroundings.balls_near(world.box_of(a))) {
            const double reach = 1.001 * (world.disks[a].radius + world.disks[b].radius);
            if (length_squared(world.position(b) - position) > square(reach)) continue;
            if (places_[b].round == round_ && places_[b].listed) continue;
            const Meeting meeting = measure(world, {a, b});
            if (joins(meeting)) group.links.push_back({meeting, member, join(world, b, group)});
        }
        for (const Index wall : world.surroundings.fixtures_near(world.box_of(a))) {
            if (wall >= world.walls) break;
            const Meeting meeting = measure(world, {a, wall, true});
            if (joins(meeting)) group.links.push_back({meeting, member});
        }
    }
}

}  // namespace carom::exact
