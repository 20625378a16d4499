#include <carom/props/observe/leg_neighbours.hpp>

namespace carom {

void LegNeighbours::start(const Scene& scene) {
    // Nearly all legs of a gas then fit the finest grid.
    surroundings_.reset(scene, 5 * smallest_radius(scene));
    if (lists_all()) return;
    radii_.clear();
    for (const Ball& ball : scene.balls) radii_.push_back(ball.radius);
}

[[gnu::always_inline]] inline Box LegNeighbours::fat_box_of(const Leg& leg, double from) const {
    const double s = std::max(from, leg.from);
    return grown(box_swept_by(path_from(leg, s), leg.to - s), radii_[leg.ball]);
}

inline void LegNeighbours::prefetch(const Leg& leg) const {
    surroundings_.fat_boxes().prefetch(leg.ball);
    surroundings_.fat_boxes().prefetch(leg.start);
    __builtin_prefetch(&radii_[leg.ball]);
}

void LegNeighbours::list(const Motion& motion) {
    if (lists_all()) return;
    const std::span legs(motion.legs);
    first_leg_ = legs.data();
    BoxGrid& fat_boxes = surroundings_.fat_boxes();
    // At the start of a motion, a still ball is found by those that move.
    for (const Leg& leg : legs.first(radii_.size())) {
        if (!leg.sunk && is_zero(leg.velocity)) surroundings_.put(leg.ball, fat_box_of(leg, motion.from));
    }
    starts_.resize(legs.size() + 1);
    std::size_t listed = 0;
    for (std::size_t i = 0; i < legs.size(); ++i) {
        const Leg& leg = legs[i];
        if (outgrows_cache()) prefetch(legs[std::min(i + 8, legs.size() - 1)]);
        if (leg.sunk) {
            surroundings_.remove(leg.ball);
        } else if (i >= radii_.size() || !is_still(leg)) {
            if (balls_.size() < listed + fat_boxes.room()) balls_.resize(2 * listed + fat_boxes.room());
            const Index* end = fat_boxes.move(leg.ball, fat_box_of(leg, motion.from), balls_.data() + listed);
            listed = std::size_t(end - balls_.data());
        }
        starts_[i + 1] = listed;
    }
}

}  // namespace carom
