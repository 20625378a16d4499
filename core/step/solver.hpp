#pragma once

#include <carom/core/math/portable_math.hpp>
#include <carom/core/step/rules.hpp>
#include <carom/core/step/table.hpp>

#include <cassert>
#include <utility>

namespace carom {

/// The way most games do it: move every ball by a fixed step, then push apart and bounce what overlaps.
/// Sound while a ball moves a fraction of its radius in a step; beyond that it tunnels.
template <class Rules = StepRules>
class StepSolver {
  public:
    /// The scene must outlive its use here.
    void load(const Scene& scene) {
        table_.load(scene);
        clock_ = typename Rules::Clock(scene.physics.step);
        dt_ = 0;
        steps_ = 0;
        collisions_ = {};
        moving_ = any_moves(table_.states);
    }

    void set(Index ball, Vec2 position, Vec2 velocity) {
        table_.set(ball, position, velocity);
        moving_ = true;
    }

    /// Takes the steps that fall due in `seconds` more, or stops once all is at rest.
    void advance(double seconds) {
        for (auto due = clock_.tick(seconds); due > 0 && !at_rest(); --due) step(clock_.step());
    }

    [[nodiscard]] bool at_rest() const { return !moving_ && !table_.forced; }
    [[nodiscard]] double time() const { return double(steps_) * table_.scene->physics.step; }
    [[nodiscard]] const BallState& state(Index ball) const { return table_.states[ball]; }
    [[nodiscard]] std::span<const BallState> states() const { return table_.states; }
    [[nodiscard]] Collisions collisions() const { return collisions_; }

  private:
    [[gnu::always_inline]] void step(double dt) {
        if (table_.forced) table_.apply_forces(dt);
        if (fly(dt)) meet_neighbours();
        let_still_balls_sleep();
        ++steps_;
    }

    [[gnu::noinline, gnu::flatten]] void meet_neighbours() {
        for (int pass = 0; pass < Rules::passes; ++pass) {
            if (!Rules::pass(pass, [&] { return separate_balls(); }, [&] { return separate_walls(); })) {
                break;
            }
        }
        sink_balls();
    }

    /// Returns whether any of the balls has a neighbour.
    [[gnu::always_inline]] bool fly(double dt) {
        const Physics& physics = table_.scene->physics;
        if (dt != dt_) kept_ = portable_exp(-physics.drag * dt);
        dt_ = dt;
        const Friction coasting{kept_, physics.deceleration * dt, physics.stop_speed};
        const Friction pushed{coasting.kept, coasting.lost, 0};
        BallState* const states = table_.states.data();
        StepTable::Marks* const marks = table_.marks.data();
        bool crowded = false;
        for (const Index ball : table_.awake) {
            StepTable::Marks& mark = marks[ball];
            const Vec2 velocity = Rules::slowed(states[ball].velocity, mark.forced ? pushed : coasting);
            states[ball].velocity = velocity;
            mark.moved = false;
            if (!is_zero(velocity)) table_.move_awake(ball, dt * velocity);
            crowded |= !table_.neighbours.is_alone(ball);
        }
        return crowded;
    }

    [[nodiscard]] Circle circle_of(Index ball) const {
        return {table_.states[ball].position, table_.scene->balls[ball].radius};
    }

    bool separate_balls() {
        // Listed first, because a push changes the lists of neighbours.
        pairs_.clear();
        for (const Index a : table_.awake) {
            const auto first = std::ssize(pairs_);
            for (const Index b : table_.neighbours.balls_near(a)) {
                const bool listed_by_other = b < a && table_.marks[b].awake;
                if (!listed_by_other && Rules::ball_contact(circle_of(a), circle_of(b))) {
                    pairs_.emplace_back(a, b);
                }
            }
            // The order of a list of neighbours depends on its history, and must not reach the bits.
            if (std::ssize(pairs_) > first + 1) std::sort(pairs_.begin() + first, pairs_.end());
        }
        for (const auto& [a, b] : pairs_) {
            if (const auto contact = Rules::ball_contact(circle_of(a), circle_of(b))) {
                separate(a, b, *contact);
            }
        }
        return !pairs_.empty();
    }

    void separate(Index a, Index b, const Contact& contact) {
        assert(a != b && !table_.states[a].sunk && !table_.states[b].sunk);
        const Ball& first = table_.scene->balls[a];
        const Ball& second = table_.scene->balls[b];
        const double distance = contact.depth + Rules::slop * std::min(first.radius, second.radius);
        table_.move(a, Rules::push(distance, first.mass, second.mass) * contact.normal);
        table_.move(b, -Rules::push(distance, second.mass, first.mass) * contact.normal);
        Vec2& velocity_a = table_.states[a].velocity;
        Vec2& velocity_b = table_.states[b].velocity;
        const Rebound rebound = Rules::bounce_balls({velocity_a, first.mass}, {velocity_b, second.mass},
                                                    contact.normal, table_.scene->physics.ball_restitution);
        if (rebound.a != velocity_a || rebound.b != velocity_b) ++collisions_.ball;
        velocity_a = rebound.a;
        velocity_b = rebound.b;
    }

    /// Takes the ball out of the first of the walls that haven't had their turn. Returns whether there was
    /// one.
    bool separate_next_wall(Index ball) {
        std::optional<Contact> first;
        Index chosen = 0;
        for (const Index wall : table_.neighbours.fixtures_near(ball)) {
            if (wall >= table_.walls) break;
            const auto contact = Rules::wall_contact(circle_of(ball), table_.colliders[wall]);
            if (!contact || std::ranges::contains(walls_done_, wall)) {
                continue;
            }
            if (first && !Rules::goes_first(*contact, *first)) continue;
            first = contact;
            chosen = wall;
        }
        if (!first) return false;
        walls_done_.push_back(chosen);
        separate(ball, *first, restitution_of(*table_.scene, wall_id(chosen)));
        return true;
    }

    bool separate_walls() {
        bool touched = false;
        for (const Index ball : table_.awake) {
            if (table_.neighbours.fixtures_near(ball).empty()) continue;
            // One turn each, or the two sides of a tight slot would take them all.
            walls_done_.clear();
            while (separate_next_wall(ball)) touched = true;
        }
        return touched;
    }

    void separate(Index ball, const Contact& wall, double restitution) {
        table_.move(ball, Rules::wall_push(wall.depth + Rules::slop * circle_of(ball).radius) * wall.normal);
        Vec2& velocity = table_.states[ball].velocity;
        const Vec2 rebound = Rules::bounce_off_wall(velocity, wall.normal, restitution);
        if (rebound != velocity) ++collisions_.wall;
        velocity = rebound;
    }

    [[nodiscard]] bool is_over_a_pocket(Index ball) const {
        bool over = false;
        for (const Index fixture : table_.neighbours.fixtures_near(ball)) {
            over = over || (fixture >= table_.walls &&
                            Rules::sinks(table_.states[ball], table_.scene->pockets[fixture - table_.walls]));
        }
        return over;
    }

    void sink_balls() {
        for (const Index ball : table_.awake) {
            if (is_over_a_pocket(ball)) table_.sink(ball);
        }
    }

    void let_still_balls_sleep() {
        bool moving = false;
        auto kept = table_.awake.begin();
        for (const Index ball : table_.awake) {
            StepTable::Marks& mark = table_.marks[ball];
            moving = moving || !is_zero(table_.states[ball].velocity);
            mark.awake = mark.moved;
            if (mark.awake) *kept++ = ball;
        }
        table_.awake.erase(kept, table_.awake.end());
        moving_ = moving;
    }

    StepTable table_;
    Rules::Clock clock_;
    double dt_ = 0;
    double kept_ = 1;  ///< The share of speed that drag leaves in `dt_`.
    std::uint64_t steps_ = 0;
    bool moving_ = false;
    Collisions collisions_;
    std::vector<std::pair<Index, Index>> pairs_;
    std::vector<Index> walls_done_;
};

}  // namespace carom
