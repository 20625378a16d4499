#include <carom/core/exact/group_finder.hpp>

namespace carom::exact {
namespace {

constexpr double jam_skins = 16;

}  // namespace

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
            const Meeting meeting = measure(world, {a, ball_id(b)});
            if (joins(meeting)) group.links.push_back({meeting, member, join(world, b, group)});
        }
        for (const Index wall : world.surroundings.fixtures_near(world.box_of(a))) {
            if (wall >= world.walls) break;
            const Meeting meeting = measure(world, {a, wall_id(wall)});
            if (joins(meeting)) group.links.push_back({meeting, member});
        }
    }
}

}  // namespace carom::exact
