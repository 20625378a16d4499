#include <carom/props/logs/log_reader.hpp>

#include <carom/props/model/errors.hpp>
#include <carom/props/model/validity.hpp>

// The lines that only a trace of the exact solver has.
namespace carom {

void LogReader::take_legs() {
    Progress& now = *now_;
    const Vec2 range = parsed_.finite_pair(Key::s);
    now.motion = {{parsed_.number(Key::start), parsed_.number(Key::drag)}, range.x, range.y};
    now.motion_end = parsed_.number(Key::until);
    now.legs_left = parsed_.index(Key::count, 8 * max_list_length);
    if (range.x < 0 || range.x > range.y || now.motion.base.drag < 0 ||
        now.motion.base.pace_at(range.y) <= 0) {
        throw InputError("s: it runs backwards, or beyond what drag allows");
    }
    if (now.legs_left < now.logged.scene.balls.size()) {
        throw InputError("count: expected a leg for each ball at least");
    }
}

void LogReader::take_impact() {
    Progress& now = *now_;
    Motion& motion = now.motion;
    const Scene& scene = now.logged.scene;
    const auto next_leg = Index(motion.legs.size());
    const Touch touch{parsed_.index(Key::ball, scene.balls.size()),
                      parsed_[Key::wall].count > 0 ? wall_id(parsed_.index(Key::wall, wall_count(scene)))
                                                   : ball_id(parsed_.index(Key::other, scene.balls.size()))};
    if (motion.impacts.empty() || motion.impacts.back().first_leg != next_leg) {
        const Index taken = motion.impacts.empty()
                                ? ball_count(scene)
                                : motion.impacts.back().first_leg + motion.impacts.back().legs;
        const Index legs = parsed_.index(Key::count, now.legs_left + 1);
        if (next_leg < taken || legs == 0) {
            throw InputError("an impact comes just before the legs that it starts");
        }
        motion.impacts.push_back(
            {next_leg, legs, Index(motion.touches.size()), 0, parsed_[Key::jam].values.x != 0});
    }
    motion.touches.push_back(touch);
    ++motion.impacts.back().touches;
}

void LogReader::take_leg() {
    Progress& now = *now_;
    Motion& motion = now.motion;
    const std::size_t balls = now.logged.scene.balls.size();
    const Vec2 range = parsed_.finite_pair(Key::s);
    Leg leg{{.from = range.x}, range.y, parsed_.index(Key::ball, balls), parsed_.type == "sunk"};
    if (!leg.sunk) {
        leg.start = parsed_.pair(Key::position);
        leg.velocity = parsed_.pair(Key::velocity) / motion.base.pace_at(leg.from);
        leg.acceleration = parsed_.pair(Key::acceleration);
    }
    const bool opening = motion.legs.size() < balls;
    const bool joint = !motion.impacts.empty() && motion.legs.size() > motion.impacts.back().first_leg &&
                       motion.legs.size() < motion.impacts.back().first_leg + motion.impacts.back().legs;
    const double earliest = opening ? motion.from : motion.legs.back().from;
    if ((opening && leg.ball != motion.legs.size()) || leg.from < earliest ||
        ((opening || joint) && leg.from != earliest) || leg.to < leg.from || leg.to > motion.to) {
        throw InputError("the leg is out of order");
    }
    motion.legs.push_back(leg);
    if (--now.legs_left > 0) return;
    // A log that was cut out of a longer one starts where its legs do.
    const double start = motion.base.time_at(motion.from);
    for (Index ball = 0; now.logged.frames == 0 && start > 0 && ball < balls; ++ball) {
        watcher_.shot(start, ball, state_at(motion.legs[ball], motion.base, motion.from));
    }
    ++now.logged.frames;
    any_frame_ = true;
    watcher_.legs(now.logged.time = now.motion_end, motion);
}

}  // namespace carom
