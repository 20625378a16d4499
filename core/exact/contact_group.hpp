#pragma once

#include <carom/core/exact/active_set.hpp>
#include <carom/core/exact/contact.hpp>

namespace carom::exact {

/// Balls that touch at one instant, and the impulses that stop them closing.
class ContactGroup {
  public:
    struct Member {
        Index ball = 0;
        double give = 0;  ///< One over its mass.
        Vec2 value;       ///< The velocity or acceleration being solved for.
    };

    struct Link {
        Meeting meeting;
        Index a = 0;         ///< Members.
        Index b = no_index;  ///< None for a wall.
        double target = 0;   ///< The least rate of parting wanted.
        double impulse = 0;
    };

    void clear() {
        members.clear();
        links.clear();
    }

    /// Solves the closing contacts together, so that a symmetric scene stays symmetric (Smith, Kaufman,
    /// Vouga, Tamstorf and Grinspun 2012). Contacts that start to close because of it are the next event's.
    void bounce(const World& world, Crowd crowd);

    /// Takes from the velocities just what makes any contact close.
    void block(const World& world);

    /// The same for the balls' accelerations, which then are the members' values.
    void carry(const World& world);

    /// Whether no motion opens the contacts that now close and closes no other. Bouncing then never ends
    /// (Vouga and others 2017). It says no for a large group, and leaves the members' values of no use.
    bool is_locked();

    std::vector<Member> members;
    std::vector<Link> links;

  private:
    [[nodiscard]] double parting(const Link& link) const;
    [[nodiscard]] double give_of(const Link& link) const;
    /// A correction up to this is rounding, and too small to make an event.
    [[nodiscard]] double noise_of(const Link& link, double creep) const;
    [[nodiscard]] bool meets_targets(double creep) const;
    void push(const Link& link, double impulse);
    void remember();
    /// Since the values were remembered, and beyond rounding.
    [[nodiscard]] double energy_gain() const;
    void restore();
    void start_over();
    /// Gives the least impulses that bring every link from the remembered values to its target. Returns
    /// whether
    /// they settled.
    bool project(double creep);
    /// Returns whether the impulses settled.
    bool sweep(double creep, std::size_t sweeps, double relaxation = 1);
    bool project_directly(double creep);
    void lift(const World& world);
    bool project_or_weld(double creep);
    template <class Chosen>
    void weld(const Chosen& is_chosen);

    std::vector<Vec2> before_;
    std::vector<double> bounces_;
    ActiveSet active_set_;
};

/// Finds the groups that some balls are in.
class GroupFinder {
  public:
    /// Which touching contacts join a group.
    enum class Through : std::uint8_t { closing, all };

    /// Forgets which balls are in a group.
    void start(const World& world);
    /// Leaves the group without links if the ball is in an earlier one, or touches nothing.
    void find(World& world, Index ball, Through through, ContactGroup& group);

  private:
    struct Place {
        std::uint64_t round = 0;
        Index member = 0;
        bool listed = false;  ///< Its contacts have been looked at.
    };

    Index join(const World& world, Index ball, ContactGroup& group);

    std::uint64_t round_ = 0;
    std::vector<Place> places_;
};

}  // namespace carom::exact
