#pragma once

#include <map>

#include "shapes.hpp"
#include "style.hpp"

namespace carom::lawful {

class World {
  public:
    World(const Scene& scene, const Style& style);

    void set(Index ball, Vec2 position, Vec2 velocity) {
        balls_[ball] = {stored(position), stored(velocity)};
        slow_for_ = 0;
    }
    void step(double dt);
    [[nodiscard]] const std::vector<BallState>& balls() const { return balls_; }

  private:
    // Free motion, in motion.cpp.
    void find_forces();
    void accelerate(double dt);
    void slow_down(BallState& ball, double dt) const;
    void fly(Index ball, double dt);
    void step_ball_by_ball(double dt);
    void step_together(double dt);
    void stop_and_sink();
    void fall_asleep(double dt);

    // Impacts, in impacts.cpp. Contacts are looked for where the balls will be in `ahead` seconds.
    void collide(double ahead);
    bool collide_pair(Index a, Index b, double ahead);
    bool collide_with_walls(Index ball, double ahead);
    void bounce(Index a, Index b, Vec2 normal, double restitution);
    void hit_wall(Index ball, const Wall& wall, Vec2 normal);

    // Impacts in time order, in sweep.cpp.
    struct Event {
        double time = 0;
        Index ball = no_index;
        Index other = no_index;
        const Wall* wall = nullptr;
        const Pocket* pocket = nullptr;
    };
    void sweep(double dt);
    void list_possible(double within);
    [[nodiscard]] double time_to(const Event& event) const;
    [[nodiscard]] Event next_event(double within) const;
    [[nodiscard]] Vec2 normal_of(const Event& event) const;
    [[nodiscard]] bool is_spent(const Event& event) const;
    void resolve(const Event& event);

    [[nodiscard]] Vec2 stored(Vec2 a) const { return style_.floats ? Vec2{float(a.x), float(a.y)} : a; }
    [[nodiscard]] bool may_move(Vec2 from, Vec2 to) const;
    void shift(BallState& ball, Vec2 by) const;
    [[nodiscard]] double push_for(double depth) const;

    const Scene& scene_;
    const Style& style_;
    std::vector<Wall> walls_;
    std::vector<BallState> balls_;
    std::vector<BallState> before_;
    std::vector<Vec2> pulls_;
    double slop_ = 0;
    double dt_ = 0;
    double slow_for_ = 0;    ///< Seconds for which every ball has been slow enough to sleep.
    std::vector<int> hits_;  ///< In this frame.
    std::map<std::tuple<Index, Index, const Wall*>, int> meetings_;
    std::vector<Event> possible_;  ///< While no ball is faster than `speed_limit_`.
    double speed_limit_ = 0;
    std::vector<bool> driven_;  ///< A force acts, so the ball never stops.
};

}  // namespace carom::lawful
