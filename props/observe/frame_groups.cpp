#include <carom/props/observe/frame_groups.hpp>

#include <carom/props/observe/frame_normal.hpp>

#include <tuple>
#include <utility>

namespace carom {
namespace {

double range_of(const FrameScene& frame, const Move& move, double reach) {
    return move.disturbed() ? reach * move.stir.way()
                            : allow::frames_ahead * frame.dt * length(move.free_velocity);
}

Box reach_of(const FrameScene& frame, Index ball) {
    const Move& move = frame.moves[ball];
    const double radius = frame.scene->balls[ball].radius;
    const Box swept =
        joined(box_around(move.start, move.end),
               box_around(move.start, move.start + allow::frames_ahead * frame.dt * move.free_velocity));
    return grown(swept, radius + frame.margin(radius, move.end) + range_of(frame, move, allow::group_reach));
}

/// Adds all that the ball can have touched, among balls with this stir.
void list_contacts(FrameScene& frame, Index ball, const Stir& stir, double reach,
                   std::vector<Touch>& touches) {
    Move& move = frame.moves[ball];
    const double radius = frame.scene->balls[ball].radius;
    // An engine that looks ahead can pass an impulse on through a ball, and leave the ball where it was.
    const double passed_on = move.disturbed() ? 0 : allow::frames_ahead * stir.travel;
    move.stir.add(stir);
    frame.neighbours.cover(ball, grown(reach_of(frame, ball), passed_on), radius / 2);
    const double own_range = std::max(range_of(frame, move, reach), passed_on);
    frame.for_each_near(ball, [&](const Touch& touch) {
        const Encounter encounter = frame.encounter(touch);
        const double range = own_range + range_of(frame, frame.other_move(touch), reach);
        const double gap = -std::max(encounter.depth_at(encounter.start), encounter.depth_at(encounter.end));
        const double margin = frame.margin(encounter);
        if (gap <= range + margin || free_paths_meet(frame, encounter, margin)) touches.push_back(touch);
    });
}

/// The speed that the stop rule can have taken between two pushes, from a ball that was slow on the way.
double stopped_in(const FrameScene& frame, const Group& group, Index ball) {
    const Move& move = frame.moves[ball];
    const double stop_speed = frame.scene->physics.stop_speed;
    const bool nudged = move.end != move.start && move.top_speed() < 2 * stop_speed + group.kick;
    if (!group.lone) return nudged ? allow::stopped_again(stop_speed) : stop_speed;
    if (length(away_from_segment(move.free_velocity, move.end_velocity, {})) >= 2 * stop_speed) return 0;
    const Encounter encounter = frame.encounter(group.touches.front());
    // What the forces add comes a little at a time.
    const Vec2 velocity =
        frame.moves[encounter.touch.ball].velocity - frame.other_move(encounter.touch).velocity;
    const double closing = -dot(velocity, direction(away_from(encounter.shape, encounter.free_end)));
    const double turned_to =
        closing * (1 - frame.scene->balls[ball].mass / group.mass) - length(move.velocity);
    return nudged && turned_to < 2 * stop_speed ? allow::stopped_again(stop_speed) : stop_speed;
}

/// Whether two of its walls face each other, and so can squirt a ball out between them.
bool is_pinched(const FrameScene& frame, const Group& group) {
    std::vector<Vec2> normals;
    for (const Touch& touch : group.touches) {
        if (!touch.other.is_wall() || !free_paths_meet(frame, touch)) continue;
        const Encounter encounter = frame.encounter(touch);
        const Vec2 normal = direction(away_from(encounter.shape, encounter.free_end));
        if (std::ranges::any_of(normals, [&](Vec2 other) { return dot(normal, other) < -0.5; })) {
            return true;
        }
        normals.push_back(normal);
    }
    return false;
}

double push_speed_in(const FrameScene& frame, const Group& group) {
    if (!frame.tolerance.verlet) return 0;
    const double curve = group.stir.travel / frame.scene->balls[group.members.front()].radius;
    const double turn = is_pinched(frame, group) ? 1 : std::min(1.0, curve);
    return allow::push_speed(group.stir.old_overlap, turn * group.stir.push, frame.dt);
}

}  // namespace

void FrameGroups::measure_stirs(FrameScene& frame) {
    for (const Index ball : frame.disturbed) {
        Stir& stir = frame.moves[ball].stir = {frame.moves[ball].top_speed() * frame.dt};
        frame.for_each_near(ball, [&](const Touch& touch) {
            const Encounter encounter = frame.encounter(touch);
            const double old_depth = encounter.depth_at(encounter.start);
            double depth = std::max(old_depth, encounter.depth_at(encounter.free_end));
            // A substep of Verlet makes a speed even of a graze between two frames.
            if (frame.tolerance.verlet) {
                depth =
                    encounter.reach - distance_to_chord(encounter.shape, encounter.start, encounter.free_end);
            }
            depth += frame.skin(encounter);
            if (depth <= 0) return;
            // A centre inside a box leaves by a side, which is further than its depth says.
            const double inside = depth >= encounter.reach ? length(encounter.free_end - encounter.start) : 0;
            stir.add({frame.other_move(touch).top_speed() * frame.dt, depth + inside, old_depth});
        });
    }
    for (const Index ball : frame.disturbed) {
        frame.neighbours.fit(ball, reach_of(frame, ball), frame.scene->balls[ball].radius / 2);
    }
    // Rounded, so that the last bit of a frame's span doesn't decide a tie.
    const auto rank = [&](Index ball) { return std::pair(-float(frame.moves[ball].stir.way()), ball); };
    std::ranges::sort(frame.disturbed, [&](Index a, Index b) { return rank(a) < rank(b); });
}

const Group* FrameGroups::group_of(FrameScene& frame, Index ball) {
    if (is_grouped(frame, ball)) return nullptr;
    group_.stir = frame.moves[ball].stir;
    group_.speed = group_.kick = group_.mass = 0;
    group_.met = group_.lone = find_lone(frame, ball);
    if (!group_.lone) gather(frame, ball);
    for (const Index member : group_.members) {
        grouped_in_[member] = frame.frame;
        group_.speed = std::max(group_.speed, frame.moves[member].top_speed());
        group_.kick = std::max(group_.kick, frame.moves[member].kick);
        group_.mass += frame.scene->balls[member].mass;
        if (frame.moves[member].disturbed()) group_.stir.add(frame.moves[member].stir);
    }
    for (const Index member : group_.members) {
        Move& move = frame.moves[member];
        move.stir = group_.stir;
        if (frame.scene->physics.stop_speed > 0 && move.kick == 0) {
            move.stop = std::max(move.stop, stopped_in(frame, group_, member));
        }
    }
    group_.walled =
        std::ranges::any_of(group_.touches, [](const Touch& touch) { return touch.other.is_wall(); });
    group_.push_speed = push_speed_in(frame, group_);
    return &group_;
}

bool FrameGroups::find_lone(FrameScene& frame, Index ball) {
    std::vector<Touch>& touches = group_.touches;
    touches.clear();
    list_contacts(frame, ball, group_.stir, allow::lone_reach, touches);
    if (touches.empty() || frame.moves[ball].sank) return false;
    if (touches.size() > 1 && !(touches.front().other.is_wall() && form_one_face(frame, touches))) {
        return false;
    }
    const auto met =
        std::ranges::find_if(touches, [&](const Touch& touch) { return free_paths_meet(frame, touch); });
    if (met == touches.end()) return false;
    std::iter_swap(touches.begin(), met);
    group_.members.assign({ball});
    if (touches.front().other.is_wall()) return true;
    const Index other = touches.front().other.index;
    if (frame.moves[other].sank || is_grouped(frame, other)) return false;
    others_.clear();
    list_contacts(frame, other, group_.stir, allow::lone_reach, others_);
    touches.front() = ordered(touches.front());
    group_.members.assign({touches.front().ball, touches.front().other.index});
    return others_.size() <= 1;
}

void FrameGroups::gather(FrameScene& frame, Index ball) {
    // A ball of an earlier group had no contact with this one, or it would have gathered it.
    const std::uint64_t gathered = frame.frame + 1;
    group_.members.assign({ball});
    grouped_in_[ball] = gathered;
    std::vector<Touch>& touches = group_.touches;
    touches.clear();
    for (std::size_t next = 0; next < group_.members.size(); ++next) {
        others_.clear();
        list_contacts(frame, group_.members[next], group_.stir, allow::group_reach, others_);
        for (const Touch& touch : others_) {
            if (touch.other.is_ball()) {
                std::uint64_t& mark = grouped_in_[touch.other.index];
                if (mark == frame.frame) continue;
                if (std::exchange(mark, gathered) != gathered) group_.members.push_back(touch.other.index);
            }
            touches.push_back(ordered(touch));
        }
    }
    std::ranges::sort(touches, [](const Touch& a, const Touch& b) {
        return std::tie(a.ball, a.other.kind, a.other.index) < std::tie(b.ball, b.other.kind, b.other.index);
    });
    touches.erase(std::ranges::unique(touches).begin(), touches.end());
    const auto met =
        std::ranges::find_if(touches, [&](const Touch& touch) { return free_paths_meet(frame, touch); });
    group_.met = met != touches.end();
    if (group_.met) std::iter_swap(touches.begin(), met);
}

}  // namespace carom
