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

double ContactGroup::give_of(const Link& link) const {
    return members[link.a].give + (link.b == no_index ? 0 : members[link.b].give);
}

double ContactGroup::noise_of(const Link& link, double creep) const {
    const double other = link.b == no_index ? 0 : rough_length(members[link.b].value);
    return noise_speed(rough_length(members[link.a].value) + other, creep) / 4;
}

bool ContactGroup::meets_targets(double creep) const {
    return std::all_of(links.begin(), links.end(), [&](const Link& link) {
        return link.target - parting(link) <= noise_of(link, creep);
    });
}

void ContactGroup::push(const Link& link, double impulse) {
    members[link.a].value += impulse * members[link.a].give * link.meeting.normal;
    if (link.b != no_index) members[link.b].value -= impulse * members[link.b].give * link.meeting.normal;
}

void ContactGroup::remember() {
    before_.clear();
    for (const Member& member : members) before_.push_back(member.value);
}

double ContactGroup::energy_gain() const {
    double gain = 0;
    for (std::size_t i = 0; i < members.size(); ++i) {
        const Vec2 value = members[i].value;
        gain +=
            (dot(value - before_[i], value + before_[i]) - 0x1p-42 * length_squared(value)) / members[i].give;
    }
    return gain / 2;
}

void ContactGroup::restore() {
    for (std::size_t i = 0; i < members.size(); ++i) members[i].value = before_[i];
}

void ContactGroup::start_over() {
    restore();
    for (Link& link : links) link.impulse = 0;
}

bool ContactGroup::project(double creep) {
    start_over();
    if (sweep(creep, usual_sweeps)) return true;
    if (members.size() <= most_members_solved_directly) return project_directly(creep);
    // Overshooting would slow the usual few contacts down, but carries an impulse along a row much faster.
    return sweep(creep, most_corrections / links.size(), 1.6);
}

// With each value scaled by the root of its mass, the least impulses make the shortest change.
bool ContactGroup::project_directly(double creep) {
    double largest = 0;
    for (const Vec2 value : before_) largest = std::max(largest, rough_length(value));

    active_set_.reset(2 * members.size());
    for (const Link& link : links) {
        const double size = std::sqrt(give_of(link));
        const Vec2 other = link.b == no_index ? Vec2{} : before_[link.b];
        const auto row =
            active_set_.add((link.target - dot(before_[link.a] - other, link.meeting.normal)) / size,
                            noise_speed(largest, creep) / 4 / size);
        for (const Index member : {link.a, link.b}) {
            if (member == no_index) continue;
            const Vec2 part =
                (member == link.a ? 1 : -1) * std::sqrt(members[member].give) / size * link.meeting.normal;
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
        links[i].impulse = active_set_.weight(i) / std::sqrt(give_of(links[i]));
    }
    // A light ball is left with the rounding of the heavy ones.
    return sweep(creep, 8);
}

// Projected Gauss-Seidel.
bool ContactGroup::sweep(double creep, std::size_t sweeps, double relaxation) {
    for (; sweeps > 0; --sweeps) {
        bool settled = true;
        for (Link& link : links) {
            const double give = give_of(link);
            const double change = std::max(-link.impulse, relaxation * (link.target - parting(link)) / give);

            settled = settled && std::abs(change) * give <= noise_of(link, creep);
            link.impulse += change;
            push(link, change);
        }
        // What is rounding to one link may be more than that to a slower one that came before it.
        if (settled && meets_targets(creep)) return true;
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
    if (project(creep) && energy_gain() <= 0) return true;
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
