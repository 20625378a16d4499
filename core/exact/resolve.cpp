#include <carom/core/exact/resolve.hpp>

#include <utility>

namespace carom::exact {

void Resolver::load(const Scene& scene) {
    flight.load(scene);
    awaited_hits_ = squeeze_hits_ = squeeze_hits(scene);
    held_ = 0;
    changed.clear();
}

void Resolver::release(World& world, Index ball, std::vector<Index>& balls) {
    for (; std::exchange(world.details[ball].held, false); ball = next_held_[ball]) {
        balls.push_back(ball);
        assert(held_ > 0);
        --held_;
    }
}

void Resolver::plan_all(World& world) {
    held_ = 0;
    for (Index ball = 0; ball < world.disks.size(); ++ball) {
        world.details[ball].held = false;
        if (!world.straight) world.accelerate(ball, {});
        plan(world, ball);
    }
}

void Resolver::change_dependants(World& world, std::size_t first) {
    dependants_.clear();
    for (std::size_t i = first; i < changed.size(); ++i) flight.springs.mend(world, changed[i], dependants_);
    for (std::size_t i = dependants_.size(); i-- > 0;) release(world, dependants_[i], dependants_);
    for (std::size_t i = first; i < changed.size(); ++i) release(world, changed[i], dependants_);
    for (const Index ball : dependants_) {
        if (world.details[ball].sunk) continue;
        world.redirect(ball, world.velocity(ball));
        changed.push_back(ball);
    }
}

void Resolver::end_leg(World& world, Index ball) {
    world.redirect(ball, world.details[ball].stops ? Vec2{} : world.velocity(ball));
    changed.push_back(ball);
    world.details[ball].held ? finish(world) : plan(world, ball);
}

void Resolver::sink(World& world, Index ball) {
    assert(!world.details[ball].sunk);
    world.details[ball].sunk = true;
    world.redirect(ball, {});
    world.surroundings.remove(ball);
    changed.push_back(ball);
    finish(world);
}

void Resolver::sink_those_over_pockets(World& world) {
    if (world.walls == world.colliders.size() || world.disks.empty()) return;
    // Most balls lie in the band between two rows of pockets.
    double low = -infinity, high = infinity;
    for (const Collider& pocket : std::span(world.colliders).subspan(world.walls)) {
        if (pocket.origin.y < world.disks.front().path.start.y) {
            low = std::max(low, pocket.origin.y + pocket.radius);
        } else {
            high = std::min(high, pocket.origin.y - pocket.radius);
        }
    }
    for (Index ball = 0; ball < world.disks.size(); ++ball) {
        const Vec2 centre = world.disks[ball].path.start;
        if (low < centre.y && centre.y < high) continue;
        const auto near = world.surroundings.fixtures_near({centre, centre});
        double least = infinity;
        // Pockets come last in the list.
        for (auto fixture = near.rbegin(); fixture != near.rend() && *fixture >= world.walls; ++fixture) {
            const Collider& pocket = world.colliders[*fixture];
            least = std::min(least, length_squared(centre - pocket.origin) - square(pocket.radius));
        }
        if (least < 0 && !world.details[ball].sunk) sink(world, ball);
    }
    changed.clear();
}

void Resolver::tick_springs(World& world) {
    flight.springs.pull(world, flight.tick());
    changed.assign(flight.springs.balls().begin(), flight.springs.balls().end());
    for (const Index ball : flight.springs.balls()) release(world, ball, changed);
    for (const Index ball : changed) {
        if (world.details[ball].sunk) continue;
        world.redirect(ball, world.velocity(ball));
        plan(world, ball);
    }
}

void Resolver::commit(World& world, const ContactGroup& group, bool jammed) {
    if (world.log != nullptr) {
        Motion& log = *world.log;
        log.impacts.push_back({Index(log.legs.size()), Index(group.members.size()), Index(log.touches.size()),
                               Index(group.links.size()), jammed});
        for (const auto& link : group.links) log.touches.push_back(link.meeting.touch);
    }
    for (const auto& link : group.links) {
        if (link.impulse > 0) {
            ++(link.meeting.touch.other.is_wall() ? world.collisions.wall : world.collisions.ball);
        }
    }
    for (const auto& member : group.members) {
        world.redirect(member.ball, member.value);
        changed.push_back(member.ball);
    }
}

void Resolver::tied_impacts(World& world, std::span<const Index> balls) {
    // All groups are found before any is solved, so that their order doesn't matter.
    std::size_t found = 0;
    finder_.start(world);
    for (const Index ball : balls) {
        if (found == groups_.size()) groups_.emplace_back();
        finder_.find(world, ball, GroupFinder::Through::closing, groups_[found]);
        if (!groups_[found].links.empty()) ++found;
    }
    jammed_.clear();
    for (ContactGroup& group : std::span(groups_).first(found)) {
        Crowd crowd = Crowd::none;
        for (const auto& member : group.members) {
            crowd = std::max(crowd, note_hit(world, member.ball));
        }
        if (crowd == Crowd::jam) {
            jammed_.push_back(group.members.front().ball);
            continue;
        }
        group.bounce(world, crowd);
        commit(world, group, false);
    }
    finish(world);
    jam(world, jammed_);
}

bool Resolver::is_locked(World& world, Index ball) {
    finder_.start(world);
    finder_.find(world, ball, GroupFinder::Through::all, suspects_);
    return suspects_.is_locked();
}

void Resolver::jam(World& world, std::span<const Index> balls) {
    if (groups_.empty()) groups_.emplace_back();
    finder_.start(world);
    for (const Index ball : balls) {
        finder_.find(world, ball, GroupFinder::Through::all, groups_.front());
        if (!groups_.front().links.empty()) jam(world, groups_.front());
    }
}

void Resolver::jam(World& world, ContactGroup& group) {
    double began = -infinity;
    group.is_stuck = false;
    for (const auto& member : group.members) {
        const Crowding& crowding = world.details[member.ball].crowding;
        began = std::max(began, crowding.jam);
        // Rounding lets time creep on even then.
        const bool same_instant = world.now - crowding.jam < 1e-9 * world.step();
        group.is_stuck |= same_instant && crowding.hits > awaited_hits_ + 4 * jam_hits;
    }
    // A jam runs out and must show itself again, or a ball that slid out of one would never bounce.
    if (world.now - began >= world.step() / 2) began = world.now;
    group.block(world);
    for (const auto& member : group.members) {
        Crowding& crowding = world.details[member.ball].crowding;
        crowding.jam = began;
        crowding.hits = std::max(crowding.hits, pile_up_hits);
        crowding.until = std::max(crowding.until, began + world.step());
    }
    const std::size_t first = changed.size();
    commit(world, group, true);
    finish(world, first);
    if (!world.straight) hold(world, group);
}

// With no room for a hop, the contacts carry the forces instead, for one step.
void Resolver::hold(World& world, ContactGroup& group) {
    group.carry(world);
    next_held_.resize(world.disks.size());
    held_ += group.members.size();
    Index previous = group.members.back().ball;
    for (const auto& member : group.members) {
        Detail& detail = world.details[member.ball];
        const bool carried = member.value != world.disks[member.ball].path.acceleration;
        if (carried && std::exchange(detail.stops, false)) {
            // It won't stop when it was due to. Keeping that time would bring the same jam back ever sooner.
            const double braking = -dot(member.value, world.velocity(member.ball));
            detail.end = braking > 0 ? world.now + braking / length_squared(member.value) : infinity;
        }
        if (detail.end > world.now + world.step()) detail.stops = false;
        detail.end = std::min(detail.end, world.now + world.step());
        world.accelerate(member.ball, member.value);
        detail.held = true;
        next_held_[member.ball] = std::exchange(previous, member.ball);
    }
}

}  // namespace carom::exact
