#pragma once

#include <carom/props/checks/facts.hpp>
#include <carom/props/observe/force_law.hpp>
#include <carom/props/observe/leg_sweep.hpp>

namespace carom {

/// Turns legs into facts, and hands them to the checks. It takes the engine's word for nothing: an impact
/// that the engine reports must be a touch by the observer's own measure.
class LegObserver {
  public:
    void start(Verdict& verdict);

    /// `balls` holds the state at which the motion should start, and is given the one at which it ends.
    void watch(const Motion& motion, std::span<BallState> balls);

    /// When several contacts, or a pile-up, first came together; infinity if none has.
    [[nodiscard]] double first_crowd() const { return first_crowd_; }

  private:
    /// How often a ball has been hit lately.
    struct Heat {
        double hits = 0;  ///< Leaks away at four a step.
        double s = 0;
        double jam = -infinity;  ///< The `s` of its latest jam.
    };

    /// Starts to load what a leg a little later in the motion will need.
    void look_ahead(const Leg& leg) const;
    void carry_over(const Leg& leg, const BallState& expected);
    void follow(const Leg& leg);
    void watch_impact(const Impact& impact);
    void inspect(const Leg& leg, double s);
    void check_forces(const Leg& leg, double s);
    void check_sprung_legs();
    void check_step(const Leg& leg, double s, const BallState& expected, double magnitude,
                    double speed_slack);
    double warm(Index ball, double s);
    void note_unrest(const Leg& leg, double s);
    [[nodiscard]] double step_at(double s) const { return scene_->physics.step * motion_->base.pace_at(s); }
    [[nodiscard]] double speed_slack(const Leg& leg, double s) const;

    struct Contact {
        Vec2 normal;
        double turn = 0;  ///< Radians that the normal may be off by.
        bool touches = false;
    };

    [[nodiscard]] Contact measure(const Touch& touch, double s) const;

    /// What the balls of one impact come to: sums for the first two and the mass, and the most for the rest.
    struct Tally {
        Exchange exchange;
        LoneImpact lone;
        double heat = 0;
        bool in_heap = false;
        double mass = 0;
        double slack = 0;
        double speed = 0;
        double acceleration = 0;
    };

    /// Counts the impact towards its balls' heat.
    Tally tally_up(std::span<const Leg> legs, const LoneImpact& if_lone);

    Verdict* verdict_ = nullptr;
    const Scene* scene_ = nullptr;
    const Motion* motion_ = nullptr;
    LegSweep sweep_;
    std::span<const BallState> entering_;  ///< The balls, while not all of them have their legs in the sweep.
    ForceLaw forces_;
    bool curved_ = false;  ///< Forces or deceleration bend the legs.
    std::vector<Heat> heat_;
    std::vector<Index> members_;
    /// A spring's pull depends on its other end, so these wait until every leg of their instant has been
    /// seen.
    std::vector<Index> sprung_;
    double sprung_s_ = 0;
    double last_s_ = 0;  ///< Where the previous motion ended, and its pace there.
    double last_pace_ = 1;
    Unrest unrest_;  ///< Over this step and the one before.
    Unrest unrest_now_;
    double unrest_until_ = 0;
    double first_crowd_ = infinity;
};

}  // namespace carom
